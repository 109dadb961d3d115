import { get } from "node:http";
import { afterAll, beforeAll, expect, test } from "vitest";
import { runCommand, startApp } from "@/test-support/command";
import { importContent } from "@/test-support/fixtures";

let app;
beforeAll(async () => {
  await importContent("places", "served", "lat,lon\n40.71,-74.001");
  app = await startApp();
});
afterAll(() => app.stop());

const statusWith = (headers) =>
  new Promise((resolve) =>
    get(`${app.url}/api/health`, { headers }, (response) => resolve(response.resume().statusCode)),
  );

test("foreign Host and Origin headers are refused", async () => {
  expect(await statusWith({})).toBe(200);
  expect(await statusWith({ origin: app.url })).toBe(200);
  expect(await statusWith({ host: "example.com" })).toBe(403);
  expect(await statusWith({ host: "127.0.0.1.example.com" })).toBe(403);
  expect(await statusWith({ origin: "http://example.com" })).toBe(403);
  expect(await statusWith({ origin: "http://127.0.0.1:1" })).toBe(403);
  expect(await statusWith({ "sec-fetch-site": "cross-site", "sec-fetch-dest": "image" })).toBe(403);
});

test("a bad request gets its reason", async () => {
  const response = await fetch(`${app.url}/api/totals`, {
    method: "POST",
    body: JSON.stringify({ billboards: ["a"], places: "b", radiusM: 5 }),
  });
  expect([response.status, (await response.json()).error.message]).toEqual([
    400,
    "The radius must be from 50 m to 50 miles.",
  ]);
});

test("a taken port and an outside address are refused in plain words", async () => {
  const { port } = new URL(app.url);
  expect(await runCommand(["serve"], { PORT: port })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`Port ${port} is taken`),
  });
  expect(await runCommand(["serve", "--host", "0.0.0.0", "--port", port])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("not a loopback address"),
  });
});
