import { setFlagsFromString } from "node:v8";
import { Argument, Command } from "commander";
import { parseBox } from "@/lib/area-text";
import { DATASET_KINDS } from "@/lib/dataset-kind";
import type { ImportReport } from "@/lib/import-report";
import { toFlag } from "@/lib/option-flags";
import { DEFAULT_MIN_CONFIDENCE } from "@/lib/overture";
import { Refusal } from "@/lib/refusal";
import { saveFile } from "../export/export-file";
import { unpackGzip } from "../ingest/formats/unpack-gzip";
import { type InputFile, openInputFile } from "../ingest/input-file";
import { collect, toNumber } from "./arguments";
import { describeImport } from "./describe-import";
import { printResult } from "./output";
import { runAsHost } from "./run-as-host";

interface Flags {
  json?: boolean | undefined;
  rejects?: string | undefined;
  dryRun?: boolean | undefined;
  brand?: string[];
}

interface OvertureFlags {
  name?: string;
  country?: string;
  bbox?: string;
  category?: string[];
  minConfidence?: number;
}

/** In place of a file. A file of this name is ./overture. */
const OVERTURE = "overture";

export function importCommand(): Command {
  const command = new Command("import")
    .description("make or replace a dataset from a file, or from Overture's open places")
    .addArgument(new Argument("<kind>").choices(DATASET_KINDS))
    .argument("<file>", `a file's path, or "${OVERTURE}"`)
    .requiredOption("--name <name>", "the dataset's name")
    .option("--sheet <sheet>", "a workbook's sheet, by name or number")
    .option("--encoding <encoding>", "the text's encoding, if it is recognised wrongly")
    .option("--country <code>", "from Overture: a country, such as US")
    .option("--bbox <W,S,E,N>", "from Overture: a box, in degrees")
    .option("--category <category>", "from Overture: a category, such as school; repeatable", collect)
    .option("--min-confidence <share>", `from Overture: from 0 to 1 (default: ${DEFAULT_MIN_CONFIDENCE})`, toNumber);
  return addReadingOptions(command).action((kind: string, path: string, flags: Flags & OvertureFlags) => {
    const { country, bbox, category, minConfidence, ...others } = flags;
    if (path === OVERTURE) return importOverture(kind, flags);
    if ([country, bbox, category, minConfidence].some((flag) => flag !== undefined))
      throw new Refusal(
        `--country, --bbox, --category and --min-confidence are for "import places ${OVERTURE}", not for a file.`,
      );
    return runImport(others, (input, cancel) => {
      const receiveFile = async (): Promise<InputFile> => {
        const file = await unpackGzip(await openInputFile(path));
        cancelOnInterrupt(cancel);
        return file;
      };
      return runAsHost("import", { ...input, kind }, { signal: cancel.signal, receiveFile });
    });
  });
}

function importOverture(kind: string, flags: Flags & OvertureFlags): Promise<void> {
  const {
    name,
    country,
    bbox: box,
    brand: brands,
    category: categories,
    minConfidence,
    json,
    rejects,
    dryRun,
    ...others
  } = flags;
  const [other] = Object.keys(others);
  if (other) throw new Refusal(`${toFlag(other)} is for a file, not for Overture.`);
  if (kind !== "places") throw new Refusal("Overture has places, not billboards.");
  const bbox = box === undefined ? undefined : parseBox(box);
  if (bbox === null) throw new Refusal("--bbox takes west, south, east and north, as in -74.3,40.5,-73.7,40.9.");
  return runImport({ json, rejects, dryRun }, (_, cancel) => {
    cancelOnInterrupt(cancel);
    const input = { name, country, bbox, brands, categories, minConfidence, dryRun };
    return runAsHost("importOverture", input, { signal: cancel.signal });
  });
}

export function remapCommand(): Command {
  const command = new Command("remap")
    .description("map a stored dataset's columns again, without its file")
    .addArgument(new Argument("<kind>").choices(DATASET_KINDS))
    .argument("<name>");
  return addReadingOptions(command).action((kind: string, name: string, flags: Flags) =>
    runImport(flags, (input, cancel) => {
      cancelOnInterrupt(cancel);
      return runAsHost("remap", { ...input, kind, name }, { signal: cancel.signal });
    }),
  );
}

function addReadingOptions(command: Command): Command {
  return command
    .option(
      "--brand <brand>",
      "the brand of places whose row names none; from Overture, one to take; repeatable there",
      collect,
    )
    .option("--vendor <vendor>", "the vendor of billboards whose row names none")
    .option("--map <field=header>", "take a field from this column (header or number); repeatable", collect)
    .option("--currency <code>", "the currency of the costs, such as USD")
    .option("--reach-period <period>", "what the file's reach covers: day, week, 4weeks, month, year")
    .option("--cost-period <period>", "what the file's cost covers")
    .option("--order <order>", "lat-lon or lon-lat, for a cell that holds both")
    .option("--decimal <mark>", "point or comma, where 1,250 could be read either way")
    .option("--date-order <order>", "day-first or month-first, where 03/04/2027 could be read either way")
    .option("--letter-o <side>", "west or east, for longitudes marked O")
    .option("--strays <action>", "reject, correct or keep a lone row whose mirror or swap lies among the others")
    .option("--hidden-rows <action>", "reject or keep a workbook's hidden rows")
    .option("--geocode", "send the geocoder the addresses of rows that have no position")
    .option("--fresh", "recognise the columns anew, and forget the choices made for them before")
    .option("--dry-run", "only report what would change")
    .option("--rejects <file>", "save the rejected rows as CSV")
    .option("--json", "print the report as JSON");
}

function cancelOnInterrupt(cancel: AbortController): void {
  process.once("SIGINT", () => cancel.abort(new Refusal("The import was cancelled. Nothing has changed.")));
}

async function runImport(
  { json, rejects, brand, ...input }: Flags,
  run: (input: object, cancel: AbortController) => Promise<ImportReport>,
): Promise<void> {
  if (rejects && input.dryRun) throw new Refusal("--dry-run stores no rejected rows, so --rejects has none to save.");
  // An import holds little but makes much garbage, which V8 would let grow to several times that.
  setFlagsFromString("--heap-growing-percent=50");
  const report = await run({ ...input, brand: brand?.at(-1) }, new AbortController());
  if (rejects) await saveFile(await runAsHost("rejects", { kind: report.kind, name: report.name }), rejects);
  printResult(report, json, () => describeImport(report, input.dryRun));
}
