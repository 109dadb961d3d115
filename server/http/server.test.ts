import { get } from "node:http";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { runCommand, startApp } from "@/test-support/command";
import { importContent } from "@/test-support/fixtures";
import { startProxy } from "@/test-support/proxy";

let app;
beforeAll(async () => {
  await importContent("places", "served", "lat,lon\n40.71,-74.001");
  app = await startApp();
});
afterAll(() => app.stop());

const statusWith = (headers) =>
  new Promise((resolve) =>
    get(`${app.url}/api/v1/datasets`, { headers }, (response) => resolve(response.resume().statusCode)),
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

test("a fault of ours answers 500 and is logged, and a passing one answers 503", async () => {
  let fault = {};
  const CLICKHOUSE_URL = await startProxy(({ text }) => (text.includes("FROM places") ? fault : {}));
  const faulty = await startApp({ CLICKHOUSE_URL });
  onTestFinished(() => faulty.stop());
  const body = JSON.stringify({ kind: "places", name: "served", at: { lat: 40.71, lon: -74 }, radiusM: 500 });
  const ask = async () => {
    const response = await fetch(`${faulty.url}/api/v1/nearby`, { method: "POST", body });
    return { status: response.status, ...(await response.json()) };
  };
  fault = { query: "SELECT a mistake of ours" };
  expect(await ask()).toEqual({
    status: 500,
    error: { code: "internal", message: "Something went wrong on the server. Its log has the details." },
  });
  await expect.poll(() => faulty.output.stderr).toContain("SYNTAX_ERROR");
  // 202 is ClickHouse's code for too many queries at once.
  fault = {
    additional_result_filter: "throwIf(materialize(1), 'full', toInt16(202)) = 0",
    allow_custom_error_code_in_throwif: "1",
  };
  expect(await ask()).toMatchObject({ status: 503, error: { code: "unavailable" } });
  fault = {};
  expect(await ask()).toMatchObject({ status: 200, matched: 1 });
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
