import type { Command } from "commander";
import type { Dataset } from "@/lib/dataset";
import { foldLabel } from "@/lib/fold-label";
import { formatMoney } from "@/lib/format";
import { type Period, periodSchema } from "@/lib/period";
import { Refusal } from "@/lib/refusal";
import { getCycle, type Terms } from "@/lib/terms";
import { parseTypedAmount } from "@/lib/typed-amount";
import { blame, checkOption } from "./arguments";

/** With no cost, it takes the format's away. */
type SetupChange = { format: string; cost: number | undefined };

export interface TermsFlags {
  cycle?: Period;
  wholeCycles?: boolean;
  setupCost?: SetupChange[];
}

export function withTermsOptions(command: Command): Command {
  return command
    .option("--cycle <period>", "what the vendor sells by, as in week, 4weeks or month", (text) =>
      checkOption("--cycle", periodSchema, text.replace(/[\s-]/g, "").toLowerCase()),
    )
    .option("--whole-cycles", "round a flight up to whole cycles")
    .option("--no-whole-cycles", "charge for just the weeks of a flight")
    .option(
      "--setup-cost <[format=]amount>",
      "where a row states none; repeatable, and no amount takes it away",
      collectSetup,
    );
}

function collectSetup(text: string, earlier: SetupChange[] = []): SetupChange[] {
  const [, format = "", amount = ""] = /^(?:(.*)=)?([^=]*)$/s.exec(text) ?? [];
  const cost = blame("--setup-cost", () => parseTypedAmount(amount));
  if (amount.trim() && (cost === undefined || cost < 0))
    throw new Refusal(`--setup-cost takes AMOUNT or FORMAT=AMOUNT, as in Poster=350, not "${text}".`);
  return [...earlier, { format: format.trim(), cost }];
}

/** Only the terms that were given. The set-up costs of other formats stay. */
export function toTerms({ cycle, wholeCycles, setupCost }: TermsFlags, before: Terms = {}): Terms {
  const costs = [...(before.setupByFormat ?? []), ...(setupCost ?? [])];
  const setupByFormat = [...new Map(costs.map((each) => [foldLabel(each.format), each])).values()].flatMap(
    ({ format, cost }) => (cost === undefined ? [] : { format, cost }),
  );
  return {
    ...(cycle && { cycle }),
    ...(wholeCycles !== undefined && { wholeCycles }),
    ...(setupCost && { setupByFormat }),
  };
}

export function describeTerms(dataset: Dataset): string[] {
  const { terms, currency } = dataset;
  if (!terms) return [];
  const charge = terms.wholeCycles ? "rounded up to whole cycles" : "charged by its weeks";
  return [
    `Its cycle is ${getCycle(dataset).replace(/^\d+/, "$& ").replace(/^\D/, "a $&")}, and a flight is ${charge}.`,
    ...(terms.setupByFormat ?? []).map(
      ({ format, cost }) =>
        `Set-up for ${format ? `"${format}"` : "any unlisted format"} is ${formatMoney(cost, currency)}, where a row states none.`,
    ),
  ];
}
