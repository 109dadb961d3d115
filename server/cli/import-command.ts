import { Argument, Command } from "commander";
import { getNoun } from "@/lib/dataset";
import { DATASET_KINDS } from "@/lib/dataset-kind";
import { counted, formatCount } from "@/lib/format";
import { type ImportReport, importNotes } from "@/lib/import-report";
import { Refusal } from "@/lib/refusal";
import { saveFile } from "../export/export-file";
import { unpackGzip } from "../ingest/formats/unpack-gzip";
import { type InputFile, openInputFile } from "../ingest/input-file";
import { collect } from "./arguments";
import { printResult } from "./output";
import { runAsHost } from "./run-as-host";

const REJECTIONS_SHOWN = 10;

export function importCommand(): Command {
  return new Command("import")
    .description("make or replace a dataset from a file")
    .addArgument(new Argument("<kind>").choices(DATASET_KINDS))
    .argument("<file>")
    .requiredOption("--name <name>", "the dataset's name")
    .option("--brand <brand>", "the brand of places whose row names none")
    .option("--sheet <sheet>", "a workbook's sheet, by name or number")
    .option("--map <field=header>", "take a field from this column (header or number); repeatable", collect)
    .option("--currency <code>", "the currency of the costs, such as USD")
    .option("--reach-period <period>", "what the file's reach covers: day, week, 4weeks, month, year")
    .option("--cost-period <period>", "what the file's cost covers")
    .option("--order <order>", "lat-lon or lon-lat, for a cell that holds both")
    .option("--decimal <mark>", "point or comma, where 1,250 could be read either way")
    .option("--encoding <encoding>", "the text's encoding, if it is recognised wrongly")
    .option("--rejects <file>", "save the rejected rows as CSV")
    .option("--json", "print the report as JSON")
    .action(async (kind: string, path: string, { json, rejects, ...flags }: { json?: boolean; rejects?: string }) => {
      const cancel = new AbortController();
      const receiveFile = async (): Promise<InputFile> => {
        const file = await unpackGzip(await openInputFile(path));
        process.once("SIGINT", () => cancel.abort(new Refusal("The import was cancelled. Nothing has changed.")));
        return file;
      };
      const report = await runAsHost("import", { ...flags, kind }, { signal: cancel.signal, receiveFile });
      if (rejects) await saveFile(await runAsHost("rejects", { kind, name: report.name }), rejects);
      printResult(report, json, describeImport);
    });
}

function describeImport(report: ImportReport): string[] {
  const { name, imported, rejected, rejections, columns } = report;
  const units: Record<string, string> = {
    reach: ` (period: ${report.reachPeriod})`,
    cost: ` (period: ${report.costPeriod}; currency: ${report.currency || "not stated"})`,
  };
  return [
    `Imported ${counted(imported, getNoun(report))} as "${name}", and rejected ${counted(rejected, "row")}.`,
    ...Object.entries(columns).map(([field, header]) => `  ${field}: ${header}${units[field] ?? ""}`),
    ...importNotes(report),
    ...rejections.slice(0, REJECTIONS_SHOWN).map(({ line, reason }) => `Line ${line}: ${reason}.`),
    ...(rejected > REJECTIONS_SHOWN
      ? [`…and ${formatCount(rejected - REJECTIONS_SHOWN)} more, which --rejects saves.`]
      : []),
  ];
}
