import { setTimeout as sleep } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { importContent, scratchFile } from "@/test-support/fixtures";
import { datasetCsv } from "../export/dataset-csv";
import { fileResponse } from "./download";

const readBody = (chunks) => fileResponse({ name: "x.csv", type: "text/csv", chunks }).text();

test("a download outlives a pause longer than ClickHouse waits for a reader", async () => {
  // Far more than the sockets between can buffer.
  const rows = Array.from({ length: 6000 }, (_, id) => `${id},40.7,-74,${"x".repeat(10_000)}`);
  await importContent("places", "paused", ["id,lat,lon,note", ...rows].join("\n"));
  let lines = 0;
  for await (const chunk of fileResponse(await datasetCsv({ kind: "places", name: "paused" })).body) {
    const before = lines;
    lines += Buffer.from(chunk).toString().split("\n").length - 1;
    if (before <= 1 && lines > 1) await sleep(40_000);
  }
  expect(lines).toBe(1 + rows.length);
});

test("a download whose source fails part-way fails, and one with no disk to use is whole", async ({
  onTestFinished,
}) => {
  async function* source(end) {
    yield* ["a", Buffer.from("b"), "é"];
    end();
  }
  await expect(readBody(source(() => expect.unreachable("lost")))).rejects.toThrow("lost");
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv("NEARBOARD_DATA", scratchFile("a file, where a folder is needed"));
  expect(await readBody(source(() => undefined))).toBe("abé");
});
