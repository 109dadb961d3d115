import { readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { expect, test } from "vitest";
import { commandJson, enginePid, isRunning, runCommand, startApp } from "@/test-support/command";
import { scratchFile, scratchFolder } from "@/test-support/fixtures";
import { joinEngine } from "./join-engine";

const importOne = (kind, name = "one") => ["import", kind, scratchFile("id,lat,lon\nA,40.71,-74.001"), "--name", name];
const SEARCH = ["search", "--billboards", "one", "--places", "one", "--radius", "1km"];

test("the engine answers only its own user, whose secret only the owner can read", async () => {
  const { origin, password } = await joinEngine(process.env.NEARBOARD_DATA);
  const statusAs = async (login) =>
    (await fetch(`${origin}/?query=SELECT 1`, { headers: login ? { authorization: `Basic ${btoa(login)}` } : {} }))
      .status;
  expect(await Promise.all([`nearboard:${password}`, "", "default:", "nearboard:wrong"].map(statusAs))).toEqual([
    200, 404, 404, 404,
  ]);
  for (const file of ["", "config.xml", "password"])
    expect(statSync(`${process.env.NEARBOARD_DATA}/engine/${file}`).mode & 0o077).toBe(0);
});

test("commands that start at once on a new folder share one engine", async () => {
  const env = { NEARBOARD_DATA: scratchFolder() };
  await Promise.all([commandJson(importOne("billboards"), env), commandJson(importOne("places"), env)]);
  expect(await commandJson(SEARCH, env)).toMatchObject({ matched: 1 });
});

test.each(["SIGINT", "SIGKILL"])("the engine outlives a command, and ends with the app on %s", async (signal) => {
  const env = { NEARBOARD_DATA: scratchFolder() };
  await commandJson(importOne("billboards"), env);
  const app = await startApp(env);
  const pid = enginePid(env.NEARBOARD_DATA);
  await commandJson(importOne("places"), env);
  expect((await (await fetch(`${app.url}/api/v1/datasets`)).json()).datasets).toHaveLength(2);
  expect(enginePid(env.NEARBOARD_DATA)).toBe(pid);
  app.child.kill(signal);
  await expect.poll(() => isRunning(pid) || isRunning(app.child.pid)).toBe(false);
});

test("the makers' wheel hosts the same data", async () => {
  const env = { NEARBOARD_DATA: scratchFolder() };
  await commandJson(importOne("billboards"), env);
  await commandJson(importOne("places"), { ...env, NEARBOARD_ENGINE: "wheel" });
  expect(await commandJson(SEARCH, env)).toMatchObject({ matched: 1 });
});

test("CLICKHOUSE_URL names a server and a database, and each fault in it is named", async () => {
  const url = await joinEngine(process.env.NEARBOARD_DATA);
  url.pathname = "/elsewhere";
  const env = { CLICKHOUSE_URL: url.href, NEARBOARD_DATA: scratchFolder() };
  for (const kind of ["billboards", "places"]) await commandJson(importOne(kind), env);
  expect(await commandJson(SEARCH, env)).toMatchObject({ matched: 1 });

  let answer;
  const mock = createServer((_, response) => response.writeHead(answer.status).end(answer.body)).listen(0, "127.0.0.1");
  await new Promise((resolve) => mock.on("listening", resolve));
  const address = `http://someone:hunter2@127.0.0.1:${mock.address().port}/db`;
  const said = async (CLICKHOUSE_URL, status = 200, body = "") => {
    answer = { status, body };
    const { stderr } = await runCommand(SEARCH, { CLICKHOUSE_URL });
    expect(stderr).not.toMatch(/hunter2|\n\s+at /);
    return stderr;
  };
  expect(await said(address, 200, "23.8.1.1\n")).toMatch("version 23.8.1.1 is too old");
  expect(
    await said(
      address,
      403,
      "Code: 516. DB::Exception: someone: Authentication failed. (AUTHENTICATION_FAILED) (version 26.7.2.1)",
    ),
  ).toMatch("password");
  expect(await said(address, 200, "<html>")).toMatch("not its HTTP interface");
  mock.close();
  expect(await said(address)).toMatch("Cannot reach ClickHouse at the address http://127.0.0.1");
  expect(await said("clickhouse")).toMatch("CLICKHOUSE_URL is not an address");
  url.password = "hunter2";
  expect(await said(url.href)).toMatch("password");
});

test("the lockfile has the engine for every platform", () => {
  const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8"));
  for (const [name, version] of Object.entries(packages["node_modules/chdb"].optionalDependencies)) {
    expect(packages[`node_modules/${name}`], name).toMatchObject({ version, optional: true });
  }
});
