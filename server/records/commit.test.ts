import { expect, test } from "vitest";
import { openDatabase } from "@/test-support/open-database";
import { withClient } from "../clickhouse/connect";
import { selectFresh } from "../clickhouse/select";
import { sql } from "../clickhouse/sql";
import { execute } from "../clickhouse/write";
import { appendEntry } from "./append-entry";
import { commit } from "./commit";
import { readRecords } from "./read-records";

const note = (query) => ({ query, expiresAt: Date.now() + 1e7 });
const offer = (number, writer, changes = [{ kind: "presentation", id: "a", value: note(writer) }]) =>
  withClient((client) => appendEntry(client, { number, writer, changes }));
const writers = async (entry) =>
  (await selectFresh(sql`SELECT entry, writer FROM records`))
    .filter((row) => row.entry === entry)
    .map((row) => row.writer);

test("of eight entries offered at once, exactly one is stored, and whole", async () => {
  await openDatabase("race");
  for (let number = 1; number <= 40; number++) {
    // Sizes differ, as the token must hold whatever the rows are.
    const changes = (writer) =>
      Array.from({ length: 1 + writer }, (_, id) => ({ kind: "presentation", id: `${id}`, value: note(`${writer}`) }));
    await Promise.all(Array.from({ length: 8 }, (_, writer) => offer(number, `${writer}`, changes(writer))));
    const [winner, ...others] = await writers(number);
    expect(others).toEqual(Array(Number(winner)).fill(winner));
  }
});

test("a writer so late that its token is forgotten still loses", async () => {
  await openDatabase("late");
  await execute(sql`ALTER TABLE records MODIFY SETTING non_replicated_deduplication_window = 2`);
  for (let number = 1; number <= 6; number++) await offer(number, "on time");
  await offer(1, "late");
  expect(await writers(1)).toEqual(["on time"]);
});

test("a token that was used up with no entry stored does not block the log", async () => {
  await openDatabase("spent");
  await execute(sql`
    INSERT INTO records (entry) SELECT 0 SETTINGS insert_deduplication_token = '1.0', deduplicate_insert_select = 'force_enable'`);
  await offer(1, "dropped");
  expect(await writers(1)).toEqual([]);
  await commit((_, write) => write.put("presentation", "a", note("kept")));
  expect((await readRecords()).get("presentation", "a").query).toBe("kept");
});

test("any text comes back as it was, in an entry of 100,000 records", async () => {
  await openDatabase("large");
  const query = "tab\t line\n\r quote'\" back\\slash\\n \\N nul\0 \u2028 😀 {p0:String}";
  await commit((_, write) => {
    for (let id = 0; id < 100_000; id++) write.put("presentation", id, note(query));
  });
  const stored = (await readRecords()).all("presentation");
  expect([stored.length, new Set(stored.map((each) => each.query))]).toEqual([100_000, new Set([query])]);
  expect(await selectFresh(sql`SELECT DISTINCT _part FROM records`)).toEqual([{ _part: "all_1_1_0" }]);
});
