import { expect, test } from "vitest";
import { select, selectFresh } from "./select";
import { param, sql } from "./sql";

const endless = (mark) =>
  sql`SELECT ${param("String", mark)}, sum(sleepEachRow(0.01)) FROM numbers(1e5) SETTINGS max_block_size = 1`;
const running = async (mark) =>
  (
    await selectFresh(
      sql`SELECT 1 FROM system.processes WHERE query LIKE ${param("String", `%${mark}%`)} AND query NOT LIKE '%processes%'`,
    )
  ).length;

test("identical queries share one run, which ClickHouse ends when the last caller leaves", async () => {
  const [first, second] = [new AbortController(), new AbortController()];
  const results = Promise.allSettled(
    [first, second].map(({ signal }) => select(endless("shared-run"), { lane: "heavy", signal })),
  );
  await expect.poll(() => running("shared-run")).toBe(1);
  first.abort();
  await selectFresh(sql`SELECT sleep(0.3)`);
  expect(await running("shared-run")).toBe(1);
  second.abort();
  await expect.poll(() => running("shared-run")).toBe(0);
  expect((await results).map(({ status }) => status)).toEqual(["rejected", "rejected"]);
});

test("text reaches ClickHouse unchanged", async () => {
  const text = "a'b\\c\t\n{p0:String} \\N ü";
  expect(await select(sql`SELECT ${param("String", text)} AS one, ${param("Array(String)", [text])} AS many`)).toEqual([
    { one: text, many: [text] },
  ]);
});

test("a search cannot write", async () => {
  await expect(selectFresh(sql`TRUNCATE TABLE rejects`)).rejects.toThrow(/readonly/);
});

test("queries that run long move aside, so that their lane goes on", async () => {
  const stop = new AbortController();
  const options = { lane: "heavy", signal: stop.signal };
  const long = Promise.allSettled([1, 2, 3].map((each) => select(endless(`hog-${each}`), options)));
  expect(await selectFresh(sql`SELECT 7 AS small`, { lane: "heavy" })).toEqual([{ small: 7 }]);
  await expect.poll(() => running("hog-")).toBe(3);
  stop.abort();
  await long;
  await expect.poll(() => running("hog-")).toBe(0);
});
