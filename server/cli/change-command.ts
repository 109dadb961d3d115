import { Argument, Command } from "commander";
import type { Dataset } from "@/lib/dataset";
import { DATASET_KINDS, type DatasetKind } from "@/lib/dataset-kind";
import { findByRef } from "@/lib/dataset-refs";
import { Refusal } from "@/lib/refusal";
import { printResult } from "./output";
import { runAsHost } from "./run-as-host";

interface ChangeFlags {
  newName?: string;
  currency?: string;
  sameColumn?: Record<string, string>;
  json?: boolean;
}

export function changeCommand(): Command {
  return new Command("change")
    .description("rename a dataset, state its currency, or treat its columns as those of others")
    .addArgument(new Argument("<kind>").choices(DATASET_KINDS))
    .argument("<name>", "the dataset")
    .option("--new-name <name>", "what to call it")
    .option("--currency <code>", "the currency that its costs are in, such as USD; no amount changes")
    .option("--same-column <header=name>", "give a column a common name, or none; repeatable", collectName)
    .option("--json", "print the dataset as JSON")
    .action(async (kind: DatasetKind, name: string, { json, sameColumn, ...flags }: ChangeFlags) => {
      if (!sameColumn && Object.keys(flags).length === 0)
        throw new Refusal("Say what to change, with --new-name, --currency or --same-column.");
      const { datasets } = await runAsHost("changeDataset", { kind, name, ...flags, columnNames: sameColumn });
      printResult(findByRef(datasets, kind, (flags.newName ?? name).trim()) as Dataset, json, describeDataset);
    });
}

function collectName(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, header, name = ""] = /^(.+)=(.*)$/s.exec(text) ?? [];
  if (!header) throw new Refusal(`--same-column takes HEADER=NAME, as in Boro=Borough, not "${text}".`);
  return { ...earlier, [header]: name };
}

function describeDataset({ name, currency, columnNames = {} }: Dataset): string[] {
  return [
    `Changed "${name}".${currency && ` Its costs are in ${currency}.`}`,
    ...Object.entries(columnNames).map(([header, common]) => `"${header}" is treated as "${common}".`),
  ];
}
