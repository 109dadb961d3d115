import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test, vi } from "vitest";
import { connectTo } from "@/test-support/open-database";
import { startProxy } from "@/test-support/proxy";
import { cachedTable } from "../datasets/scratch-cache";
import { withClient } from "./connect";
import { plainError } from "./plain-error";
import { select, selectFresh } from "./select";
import { clientFor, prepareDatabase } from "./server-address";
import { sql } from "./sql";
import { deleteRows, execute } from "./write";

const ENDLESS = sql`SELECT sum(sipHash64(number)) AS total FROM system.numbers SETTINGS max_execution_time = 0.05`;
const TOO_LONG = "The work timed out: it passed its time limit in ClickHouse.";
const ADVICE = "Choose fewer places, or return resolution and k to automatic.";

const refusal = (code, message) => ({ name: "Refusal", code, message: expect.stringContaining(message) });

async function startMock(answer) {
  const server = createServer(answer);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return new URL(`http://127.0.0.1:${server.address().port}`);
}

/** From here on, ClickHouse fails each query that holds "doomed", with the error of that number. */
async function failWith(code) {
  const fault = {
    additional_result_filter: `throwIf(materialize(1), 'planted', toInt16(${code})) = 0`,
    allow_custom_error_code_in_throwif: "1",
  };
  await connectTo(await startProxy(({ text }) => (text.includes("doomed") ? fault : {})));
}

test("a server that takes the connection and then is silent, before or after its headers, has timed out", async () => {
  const urls = [await startMock(() => undefined), await startMock((_, response) => response.flushHeaders())];
  const failures = await Promise.all(urls.map((url) => prepareDatabase(url, "nearboard").catch((error) => error)));
  expect(failures).toMatchObject(urls.map(({ origin }) => refusal("unavailable", `${origin} timed out`)));
});

test("a request that the client gives up on has timed out, and so has one that the system gives up on", async () => {
  const impatient = clientFor(await startMock(() => undefined), { request_timeout: 20 });
  onTestFinished(() => impatient.close());
  const timedOut = refusal("unavailable", "ClickHouse timed out");
  await expect(withClient(() => impatient.query({ query: "SELECT 1" }))).rejects.toMatchObject(timedOut);
  const lost = Object.assign(new Error("read ETIMEDOUT"), { code: "ETIMEDOUT", syscall: "read" });
  expect(plainError(lost)).toMatchObject(timedOut);
});

test("a deletion that never ends has timed out", async () => {
  const limit = new AbortController();
  await connectTo(await startProxy(({ text }) => (text.includes("DELETE WHERE") ? limit.abort() : {})));
  await selectFresh(sql`SELECT 1`);
  vi.spyOn(AbortSignal, "timeout").mockReturnValueOnce(limit.signal);
  onTestFinished(() => void vi.restoreAllMocks());
  await expect(deleteRows("records", sql`0`)).rejects.toMatchObject(refusal("unavailable", "timed out"));
});

test("SOCKET_TIMEOUT is a time-out, and a shard's only on a cluster", async () => {
  await failWith(209);
  const ask = () => expect(selectFresh(sql`SELECT 'doomed'`)).rejects;
  await ask().toMatchObject(refusal("unavailable", "ClickHouse timed out"));
  vi.stubEnv("CLICKHOUSE_CLUSTER", "pair");
  onTestFinished(() => void vi.unstubAllEnvs());
  await ask().toMatchObject(refusal("unavailable", "A shard of the ClickHouse cluster timed out"));
});

test("work that passes its time limit has timed out, and only a search is told to choose fewer places", async () => {
  const recipe = { columns: sql`total UInt64`, engine: sql`Log` };
  const said = (work) => work.catch(({ name, message }) => `${name}: ${message}`);
  expect(await said(select(ENDLESS, { lane: "heavy" }))).toBe(`Refusal: ${TOO_LONG} ${ADVICE}`);
  expect(await said(select(ENDLESS))).toBe(`Refusal: ${TOO_LONG}`);
  expect(await said(selectFresh(ENDLESS, { lane: "heavy" }))).toBe(`Refusal: ${TOO_LONG}`);
  expect(await said(execute(ENDLESS))).toBe(`Refusal: ${TOO_LONG}`);
  const rows = sql`SELECT throwIf(materialize(1), 'planted', toInt16(159)) SETTINGS allow_custom_error_code_in_throwif = 1`;
  expect(await said(cachedTable({ ...recipe, rows }))).toBe(`Refusal: ${TOO_LONG} ${ADVICE}`);
});

test("ABORTED is a refusal, which the demo can still tell for a cancelled merge", async () => {
  await failWith(236);
  await expect(selectFresh(sql`SELECT 'doomed'`)).rejects.toMatchObject({
    ...refusal("unavailable", "ClickHouse stopped the work"),
    type: "ABORTED",
  });
});

test("a server too old to know the pins is still named as too old", async () => {
  const old = await startMock((request, response) =>
    request.url.includes("enable_analyzer")
      ? response.writeHead(404).end("Code: 115. DB::Exception: Unknown setting. (UNKNOWN_SETTING) (version 26.3.9.1)")
      : response.end("26.3.9.1\n"),
  );
  await expect(prepareDatabase(old, "nearboard")).rejects.toThrow("26.3.9.1 is too old. Nearboard needs 26.7 or later");
});
