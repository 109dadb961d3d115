import { setFlagsFromString } from "node:v8";
import { Argument, Command } from "commander";
import { DATASET_KINDS } from "@/lib/dataset-kind";
import type { ImportReport } from "@/lib/import-report";
import { Refusal } from "@/lib/refusal";
import { saveFile } from "../export/export-file";
import { unpackGzip } from "../ingest/formats/unpack-gzip";
import { type InputFile, openInputFile } from "../ingest/input-file";
import { collect } from "./arguments";
import { describeImport } from "./describe-import";
import { printResult } from "./output";
import { runAsHost } from "./run-as-host";

interface Flags {
  json?: boolean;
  rejects?: string;
  dryRun?: boolean;
}

export function importCommand(): Command {
  const command = new Command("import")
    .description("make or replace a dataset from a file")
    .addArgument(new Argument("<kind>").choices(DATASET_KINDS))
    .argument("<file>")
    .requiredOption("--name <name>", "the dataset's name")
    .option("--sheet <sheet>", "a workbook's sheet, by name or number")
    .option("--encoding <encoding>", "the text's encoding, if it is recognised wrongly");
  return addReadingOptions(command).action((kind: string, path: string, flags: Flags) =>
    runImport(flags, (input, cancel) => {
      const receiveFile = async (): Promise<InputFile> => {
        const file = await unpackGzip(await openInputFile(path));
        cancelOnInterrupt(cancel);
        return file;
      };
      return runAsHost("import", { ...input, kind }, { signal: cancel.signal, receiveFile });
    }),
  );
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
    .option("--brand <brand>", "the brand of places whose row names none")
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
    .option("--fresh", "recognise the columns anew, and forget the choices made for them before")
    .option("--dry-run", "only report what would change")
    .option("--rejects <file>", "save the rejected rows as CSV")
    .option("--json", "print the report as JSON");
}

function cancelOnInterrupt(cancel: AbortController): void {
  process.once("SIGINT", () => cancel.abort(new Refusal("The import was cancelled. Nothing has changed.")));
}

async function runImport(
  { json, rejects, ...input }: Flags,
  run: (input: object, cancel: AbortController) => Promise<ImportReport>,
): Promise<void> {
  if (rejects && input.dryRun) throw new Refusal("--dry-run stores no rejected rows, so --rejects has none to save.");
  // An import holds little but makes much garbage, which V8 would let grow to several times that.
  setFlagsFromString("--heap-growing-percent=50");
  const report = await run(input, new AbortController());
  if (rejects) await saveFile(await runAsHost("rejects", { kind: report.kind, name: report.name }), rejects);
  printResult(report, json, () => describeImport(report, input.dryRun));
}
