import { truncateSync } from "node:fs";
import { text } from "node:stream/consumers";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { importContent, scratchFile, storedRows } from "@/test-support/fixtures";
import { buildCsv, buildWorkbook, FORMATS } from "@/test-support/table-files";
import { datasetCsv, rejectsCsv } from "../export/dataset-csv";
import { openTable } from "./formats/open-table";
import { unpackGzip } from "./formats/unpack-gzip";
import { openInputFile } from "./input-file";
import { previewFile } from "./preview-file";
import { surveyTable } from "./survey-table";

const MB = 2 ** 20;
const AT = [40.7123, -74.0123];
const OPTIONS = { kind: "places", map: {} };
const ALPHABETS = { ASCII: "x", CJK: "東", emoji: "😀" };
const times = (length, make) => Array.from({ length }, (_, index) => make(index));

async function withFile(content, work) {
  const file = await unpackGzip(await openInputFile(scratchFile(content)));
  return work(file).finally(() => file.handle.close());
}

const preview = (content, more = {}) => withFile(content, (file) => previewFile(file, { ...OPTIONS, ...more }));

/** The stored rows, once the preview and the import have both taken the file. */
async function accepted(content, more = {}) {
  expect((await preview(content, more)).obstacle).toBeUndefined();
  await importContent("places", "at the limit", content, more);
  return storedRows("places", "at the limit");
}

async function expectRefused(content, message) {
  expect((await preview(content)).obstacle).toMatchObject({ message: expect.stringContaining(message) });
  await expect(importContent("places", "over the limit", content)).rejects.toThrow(message);
}

describe.each(Object.entries(FORMATS))("in %s", (format, buildFile) => {
  test("500 columns are kept, and 501 refused", async () => {
    // A geometry is one column.
    const others = format === "GeoJSON" ? 499 : 498;
    const wide = (count) =>
      buildFile([
        ["lat", "lon", ...times(count, (index) => `c${index}`)],
        [...AT, ...times(count, (index) => `v${index}`)],
      ]);
    expect(Object.keys((await accepted(wide(others)))[0].extra)).toHaveLength(others);
    await expectRefused(wide(others + 1), "limit of 500 columns");
  });

  test("a cell of 100,000 characters is kept whole in every field, and a longer one refused", async () => {
    const header = ["lat", "lon", "id", "name", "brand", "category", "market", "note"];
    const cells = Object.values(ALPHABETS).map((character) => character.repeat(100_000));
    const rows = await accepted(buildFile([header, ...cells.map((cell) => [...AT, ...times(6, () => cell)])]));
    const whole = rows.map(
      ({ id, name, brand, category, market, extra }, index) =>
        [id, name, brand, category, market, extra.note].filter((value) => value === cells[index]).length,
    );
    expect(whole).toEqual([6, 6, 6]);
    for (const cell of cells) {
      const longer = [...AT, ...times(5, () => "a"), `${cell}x`];
      await expectRefused(buildFile([header, longer]), "longer than the limit of 100,000 characters");
    }
  });

  test("a header of 100,000 characters is visibly shortened, and a longer one refused", async () => {
    const headers = Object.values(ALPHABETS).map((character) => character.repeat(100_000));
    const under = (names) =>
      buildFile([
        ["lat", "lon", ...names],
        [...AT, ...names.map((_, index) => `v${index}`)],
      ]);
    expect((await accepted(under(headers)))[0].extra).toEqual({
      [`${"x".repeat(199)}…`]: "v0",
      [`${"東".repeat(199)}…`]: "v1",
      [`${"😀".repeat(99)}…`]: "v2",
    });
    await expectRefused(under([`${headers[2]}x`]), "header is longer than the limit of 100,000 characters");
  });

  test("long rows are read and sampled a few at a time", async () => {
    const cell = "x".repeat(100_000);
    const rows = [["lat", "lon", "note"], ...times(300, () => [...AT, cell])];
    await withFile(buildFile(rows), async (file) => {
      const table = await openTable(file, OPTIONS);
      const sizes = [];
      for await (const batch of table.read()) sizes.push(batch.rows.length);
      expect(sizes.reduce((sum, size) => sum + size)).toBeGreaterThanOrEqual(300);
      expect(Math.max(...sizes)).toBeLessThan(30);
      expect((await surveyTable(table, OPTIONS)).sample.length).toBeLessThan(200);
    });
  });
});

test("a cell at the limit imports again from a download, which guards it against being a formula", async () => {
  const note = `=${"x".repeat(99_999)}`;
  await accepted(`lat,lon,note\n${AT},${note}\n`);
  const download = await text((await datasetCsv({ kind: "places", name: "at the limit" })).chunks);
  expect((await accepted(download))[0].extra.note === note).toBe(true);
});

test.each([
  ["ASCII", "x"],
  ["emoji", "😀"],
])("a line of 2,000,000 %s characters is kept, and a longer one refused", async (_, character) => {
  const header = ["lat", "lon", ...times(20, (index) => `c${index}`)].join();
  const line = (length) => {
    const last = length - AT.join().length - 19 * 100_001 - 1;
    return [...AT, ...times(19, () => character.repeat(100_000)), character.repeat(last)].join();
  };
  expect(await accepted(`${header}\r\n${line(2_000_000)}\r\n${line(2_000_000)}`)).toHaveLength(2);
  for (const end of ["", `\n${AT}\n`])
    await expectRefused(`${header}\n${line(2_000_001)}${end}`, "Line 2 is longer than the limit of 2,000,000");
});

test("the separator and the encoding are recognised however long the first cell is", async () => {
  const title = "東京都の看板".repeat(16_000);
  expect(await accepted(`${title}\nname;lat;lon\n東京;${AT.join(";")}\n`)).toMatchObject([{ name: "東京" }]);
});

describe.each([
  ["CSV", buildCsv],
  ["XLSX", buildWorkbook],
])("in %s", (_, buildFile) => {
  const below = (titles, header, title = "Terms") =>
    buildFile([...times(titles, () => [[title], []]).flat(), header, [...AT, "a"], [...AT, "b"]]);

  test("a header is found in the 100th row that is not empty, and refused in the 101st", async () => {
    const header = ["lat", "lon", "id"];
    expect(await accepted(below(99, header, "x".repeat(100_000)))).toMatchObject([{ id: "a" }, { id: "b" }]);
    const unnamed = await accepted(below(99, ["up", "across", "id"]), { map: { lat: "up", lon: "across" } });
    expect(unnamed).toMatchObject([{ id: "a" }, { id: "b" }]);
    await expectRefused(below(100, header), "The header is on line 201, and must be within the first 100 rows");
  });
});

test("blank cells after the 500th are no columns, and do not hide a header below a title", async () => {
  const lines = [...times(99, () => "Terms"), "lat,lon,id", `${AT},a`];
  expect(await accepted(lines.map((line) => line + ",".repeat(16_000)).join("\n"))).toMatchObject([{ id: "a" }]);
});

test.each(["XLSX", "Parquet"])("in %s, a row with 16 MB of text is kept, and a larger one refused", async (format) => {
  const ofBytes = (bytes) => {
    const cells = [...times(167, () => "x".repeat(100_000)), "東".repeat(25_000), "x".repeat(bytes - 16_775_000)];
    return FORMATS[format]([
      ["lat", "lon", ...cells.map((_, index) => `c${index}`)],
      [...AT, ...cells],
    ]);
  };
  expect(await importContent("places", "at the limit", ofBytes(16 * MB))).toMatchObject({ imported: 1 });
  await expectRefused(ofBytes(16 * MB + 1), "is larger than the limit of 16 MB");
});

test("a sheet that is over a limit is not passed over for another", async () => {
  const wide = [
    ["lat", "lon", ...times(499, (index) => `c${index}`)],
    [...AT, "a"],
  ];
  const { obstacle } = await preview(buildWorkbook(wide, [["lat", "lon"], AT]));
  expect(obstacle?.ambiguity.choices.map(({ label }) => label)).toEqual(["Sheet 1", "Sheet 2"]);
});

test.each([
  ["a collection", (features) => `{"type": "FeatureCollection", "features": [\n${features.join(",\n")}\n]}`],
  ["a sequence", (features) => features.join("\n")],
])("in %s, a feature of 16 MB is read, and a larger one refused", async (_, buildFile) => {
  const feature = (bytes) => {
    const start = `{"type":"Feature","geometry":{"type":"Point","coordinates":[-74.1,40.7]},"properties":{"name":"\\"東\\u4eac😀\\n"},"unread":"${"東".repeat(bytes / 100)}`;
    return `${start}${"x".repeat(bytes - Buffer.byteLength(start) - 2)}"}`;
  };
  const around = (bytes) => buildFile([feature(300), feature(bytes), feature(300)]);
  expect(await importContent("places", "at the limit", around(16 * MB))).toMatchObject({ imported: 3 });
  await expectRefused(around(16 * MB + 1), "Feature 2 is larger than the limit of 16 MB");
});

/** The most by which the heap has grown at the ends of an import's batches. */
async function heapGrowth(content) {
  setFlagsFromString("--expose-gc");
  const collectGarbage = runInNewContext("gc");
  const used = [];
  const onProgress = (progress) => {
    if (progress < used.length / 5) return;
    collectGarbage();
    used.push(process.memoryUsage().heapUsed);
  };
  await importContent("places", "flat", content, {}, { onProgress });
  expect(used.length).toBeGreaterThan(4);
  return Math.max(...used) - used[0];
}

test.each(["CSV", "GeoJSON"])("rows of %s, kept or rejected, do not stay in memory", async (format) => {
  const rows = times(600, (index) => [index % 2 ? AT[0] : "to be confirmed soon", AT[1], "x".repeat(100_000)]);
  const content = Buffer.from(FORMATS[format]([["lat", "lon", "note"], ...rows]));
  expect(await heapGrowth(content)).toBeLessThan(15 * MB);
});

test("gzip may unpack to 64 MB, or to 200 times its size", async () => {
  const unpackedSize = (content) => withFile(content, async ({ size }) => size);
  const zeros = (bytes) => gzipSync(Buffer.alloc(bytes));
  expect(await unpackedSize(zeros(64 * MB))).toBe(64 * MB);
  await expect(unpackedSize(zeros(64 * MB + 1))).rejects.toThrow("more than 200 times its size");

  // A comment in the header sets the packed size to the byte.
  const packed = zeros(200 * 400_000);
  const ofSize = (bytes) =>
    Buffer.concat([
      packed.subarray(0, 10).map((byte, index) => (index === 3 ? 0x10 : byte)),
      Buffer.from(`${"c".repeat(bytes - packed.length - 1)}\0`),
      packed.subarray(10),
    ]);
  expect(await unpackedSize(ofSize(400_000))).toBe(200 * 400_000);
  await expect(unpackedSize(ofSize(399_999))).rejects.toThrow("more than 200 times its size");
});

test("a file of 16 GB opens and a larger one is refused", async () => {
  const sparse = (start, bytes) => {
    const path = scratchFile(start);
    truncateSync(path, bytes);
    return openInputFile(path);
  };
  await (await sparse("lat,lon\n", 16_384 * MB)).handle.close();
  await expect(sparse("lat,lon\n", 16_384 * MB + 1)).rejects.toThrow("The file is larger than the limit of 16 GB");
});

test("the report lists 100,000 rejections, and counts and saves them all", async () => {
  const content = `lat,lon\n${AT}\n${"soon,1\n".repeat(100_001)}`;
  const { rejected, rejections } = await importContent("places", "many rejects", content);
  expect([rejected, rejections.length, rejections.at(-1).line]).toEqual([100_001, 100_000, 100_002]);
  const saved = await text((await rejectsCsv({ kind: "places", name: "many rejects" })).chunks);
  expect(saved.trimEnd().split("\r\n")).toHaveLength(1 + 100_001);
});
