import { once } from "node:events";
import { unzipSync } from "fflate";
import { LRUCache } from "lru-cache";
import { currencyIn } from "@/lib/currency";
import { foldLabel } from "@/lib/fold-label";
import type { ReadOptions } from "@/lib/import-options";
import { isRefusal, Refusal } from "@/lib/refusal";
import { startWorker } from "../../start-worker";
import { AmbiguousFile } from "../ambiguity";
import { type InputFile, readBytes } from "../input-file";
import { MAX_WORKBOOK_BYTES, MAX_WORKBOOK_UNPACKED_BYTES, OverLimit, refuseLarger } from "../limits";
import { surveyTable } from "../survey-table";
import type { Row, Table } from "../table";
import { inBatches } from "./in-batches";
import { toCell } from "./to-cell";

interface Sheet {
  sheet: string;
  data: unknown[][];
}

const STYLES = "xl/styles.xml";
const AS_CSV = "Save the sheet as CSV.";

interface Workbook {
  sheets: Sheet[];
  currency: string | undefined;
}

/** A preview reads the same upload again after each correction. Its size is in cells. */
const parsed = new LRUCache<InputFile, Workbook>({
  maxSize: 5_000_000,
  ttl: 600_000,
  ttlAutopurge: true,
  sizeCalculation: ({ sheets }) => sheets.reduce((sum, { data }) => sum + data.length * (data[0]?.length ?? 0), 1),
});

export async function workbookTable(file: InputFile, options: ReadOptions): Promise<Table> {
  const { sheets, currency } = parsed.get(file) ?? (await readWorkbook(file));
  parsed.set(file, { sheets, currency });
  const sheet =
    options.sheet === undefined ? await onlyUsableSheet(sheets, options) : sheetNamed(sheets, options.sheet);
  return { ...sheetToTable(sheet), currency, sheets: { names: sheets.map((each) => each.sheet), chosen: sheet.sheet } };
}

function sheetToTable({ data }: Sheet): Table {
  return {
    async *read() {
      const rowAt = (index: number): Row => ({ line: index + 1, cells: data[index]?.map(toCell) ?? [] });
      for (const rows of inBatches(data.length, rowAt))
        yield { rows, progress: (rows.at(-1)?.line ?? 0) / data.length };
    },
  };
}

async function readWorkbook(file: InputFile): Promise<Workbook> {
  refuseLarger("The workbook", file.size, MAX_WORKBOOK_BYTES, AS_CSV);
  const bytes = await readBytes(file, 0, file.size);
  try {
    let unpacked = 0;
    const parts = unzipSync(bytes, {
      filter({ name, originalSize }) {
        if (name.endsWith(".xml")) unpacked += originalSize;
        return name === STYLES && originalSize < 2 ** 24;
      },
    });
    refuseLarger("Unpacked, the workbook", unpacked, MAX_WORKBOOK_UNPACKED_BYTES, AS_CSV);
    const [sheets] = await once(startWorker("workbook-worker", bytes), "message");
    return { sheets, currency: currencyOfFormats(Buffer.from(parts[STYLES] ?? []).toString()) };
  } catch (error) {
    if (isRefusal(error)) throw error;
    const isHuge = (error as NodeJS.ErrnoException).code === "ERR_WORKER_OUT_OF_MEMORY";
    throw new Refusal(
      isHuge
        ? `The workbook has too many cells to read. ${AS_CSV}`
        : "This zip file is not a readable XLSX workbook. Unzip it, or save it again as XLSX or CSV.",
    );
  }
}

function sheetNamed(sheets: Sheet[], wanted: string): Sheet {
  const found = sheets.find(({ sheet }) => foldLabel(sheet) === foldLabel(wanted)) ?? sheets[Number(wanted) - 1];
  if (found) return found;
  throw new Refusal(
    `The workbook has no sheet "${wanted}". Its sheets are ${sheets.map(({ sheet }) => `"${sheet}"`).join(", ")}.`,
  );
}

/** Ignores cover pages and notes. A sheet that is over a limit still counts, since the user may have meant it. */
async function onlyUsableSheet(sheets: Sheet[], options: ReadOptions): Promise<Sheet> {
  const usable = [];
  for (const sheet of sheets) {
    const isUsable = await surveyTable(sheetToTable(sheet), options).then(
      ({ layout }) => layout.positions.length > 0,
      (error) => error instanceof OverLimit,
    );
    if (isUsable) usable.push(sheet);
  }
  if (usable.length > 1) {
    throw new AmbiguousFile({
      question: `${usable.length} sheets of the workbook have coordinates. Which is wanted?`,
      choices: usable.map(({ sheet }) => ({ label: sheet, options: { sheet } })),
    });
  }
  // With none usable, the longest sheet gives the most telling refusal.
  return usable[0] ?? sheets.toSorted((a, b) => b.data.length - a.data.length)[0] ?? { sheet: "", data: [] };
}

/** Excel keeps "£" in a cell's number format, not in its value. This is the currency that the formats agree on, if any. */
function currencyOfFormats(styles: string): string | undefined {
  const used = styles.slice(styles.indexOf("<cellXfs"), styles.indexOf("</cellXfs>"));
  const formats = [...styles.matchAll(/<numFmt [^<>]*>/g)]
    .map(([tag]) => tag)
    .filter((tag) => used.includes(/numFmtId="\d+"/.exec(tag)?.[0] ?? "none"));
  // In "[$€-407]" the dollar sign only opens the bracket.
  const signs = formats.map(
    (tag) =>
      /formatCode="([^"]*)"/
        .exec(tag)?.[1]
        ?.replaceAll("[$", "[")
        .match(/\p{Sc}/u)?.[0],
  );
  const [currency, ...others] = new Set(signs.flatMap((sign) => (sign && currencyIn(sign)) || []));
  return others.length === 0 ? currency : undefined;
}
