import { Argument, Command } from "commander";
import type { Dataset } from "@/lib/dataset";
import { DATASET_KINDS, type DatasetKind } from "@/lib/dataset-kind";
import { findByRef } from "@/lib/dataset-refs";
import { Refusal } from "@/lib/refusal";
import type { Terms } from "@/lib/terms";
import { printResult } from "./output";
import { runAsHost } from "./run-as-host";
import { describeTerms, type TermsFlags, toTerms, withTermsOptions } from "./terms-options";

interface ChangeFlags extends TermsFlags {
  newName?: string;
  currency?: string;
  sameColumn?: Record<string, string>;
  json?: boolean;
}

export function changeCommand(): Command {
  const command = new Command("change")
    .description("rename a dataset, state its currency or terms, or treat its columns as those of others")
    .addArgument(new Argument("<kind>").choices(DATASET_KINDS))
    .argument("<name>", "the dataset")
    .option("--new-name <name>", "what to call it")
    .option("--currency <code>", "the currency that its costs are in, such as USD; no amount changes")
    .option("--same-column <header=name>", "give a column a common name, or none; repeatable", collectName);
  return withTermsOptions(command)
    .option("--json", "print the dataset as JSON")
    .action(async (kind: DatasetKind, name: string, { json, ...flags }: ChangeFlags) => {
      if (Object.keys(flags).length === 0)
        throw new Refusal(
          "Say what to change, with --new-name, --currency, --same-column, --cycle, --whole-cycles or --setup-cost.",
        );
      const { newName, currency, sameColumn: columnNames, ...termsFlags } = flags;
      const terms = Object.keys(termsFlags).length > 0 ? await readTerms(kind, name, termsFlags) : undefined;
      const { datasets } = await runAsHost("changeDataset", { kind, name, newName, currency, columnNames, terms });
      printResult(findByRef(datasets, kind, (newName ?? name).trim()) as Dataset, json, describeDataset);
    });
}

async function readTerms(kind: DatasetKind, name: string, flags: TermsFlags): Promise<Terms> {
  if (kind === "places") throw new Refusal("--cycle, --whole-cycles and --setup-cost are only for billboards.");
  const { datasets } = await runAsHost("datasets", {});
  return toTerms(flags, findByRef(datasets, kind, name.trim())?.terms);
}

function collectName(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, header, name = ""] = /^(.+)=(.*)$/s.exec(text) ?? [];
  if (!header) throw new Refusal(`--same-column takes HEADER=NAME, as in Boro=Borough, not "${text}".`);
  return { ...earlier, [header]: name };
}

function describeDataset(dataset: Dataset): string[] {
  const { name, currency, columnNames = {} } = dataset;
  return [
    `Changed "${name}".${currency && ` Its costs are in ${currency}.`}`,
    ...Object.entries(columnNames).map(([header, common]) => `"${header}" is treated as "${common}".`),
    ...describeTerms(dataset),
  ];
}
