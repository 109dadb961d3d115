import { Command } from "commander";
import { idleNotes, parsePrice } from "@/lib/billboard-choice";
import { CAUSES } from "@/lib/coverage";
import { counted, formatCount, formatMoney } from "@/lib/format";
import { INEXACT_PLAN, type Plan, planRequestSchema } from "@/lib/plan";
import { Refusal } from "@/lib/refusal";
import { limitSchema } from "@/lib/search-request";
import { parseTypedAmount } from "@/lib/typed-amount";
import { validate } from "@/lib/validate";
import { collect, toNumber } from "./arguments";
import { printResult, tableLines } from "./output";
import { runAsHost } from "./run-as-host";
import { exportIfAsked, requestFrom, type SearchFlags, withSearchOptions } from "./search-options";
import { withAdvice } from "./with-advice";

interface PlanFlags extends SearchFlags {
  pin?: string[];
  ban?: string[];
  price?: string[];
}

export function planCommand(): Command {
  return withSearchOptions(
    new Command("plan").description("spend a budget on the billboards that cover the most places"),
  )
    .requiredOption(
      "--budget <amount>",
      "in the billboards' currency",
      (text) => parseTypedAmount(text) ?? toNumber(text),
    )
    .option("--weeks <count>", "the campaign's length (default: 4)", toNumber)
    .option("--goal <goal>", "coverage or impressions (default: coverage)")
    .option("--least <count>", "billboards that a place needs to count as covered", toNumber)
    .option("--most <count>", "billboards that a place may have", toNumber)
    .option("--pin <id>", "always buy this billboard; repeatable", collect)
    .option("--ban <id>", "never buy this billboard; repeatable", collect)
    .option("--price <id=amount>", "a negotiated four-week price; repeatable", collect)
    .action(async (flags: PlanFlags) => {
      const request = validate(planRequestSchema, {
        ...(await requestFrom(flags)),
        pins: flags.pin,
        bans: flags.ban,
        prices: flags.price?.map(toPrice),
      });
      const limit = validate(limitSchema, flags.limit);
      const { mapUrl: _mapUrl, ...plan } = await withAdvice(request, () => runAsHost("plan", request));
      await exportIfAsked(flags, { plan: { draft: plan.draft } });
      printResult(plan, flags.json, (result) => describePlan(result, limit));
    });
}

function toPrice(text: string): { id: string; price: number } {
  const price = parsePrice(text, parseTypedAmount);
  if (!price) throw new Refusal(`--price takes ID=AMOUNT, with an amount above 0, not "${text}".`);
  return price;
}

function describePlan(plan: Plan, limit: number): string[] {
  const money = (amount: number): string => formatMoney(amount, plan.currency);
  const gaps = Object.entries(CAUSES).map(
    ([cause, label]) => [label, plan.uncovered.filter((place) => place.cause === cause).length] as const,
  );
  return [
    `${counted(plan.billboards.length, "billboard")} for ${money(plan.cost)}, covering ${formatCount(plan.placesCovered)} of ${counted(plan.places, "place")}${plan.synthetic ? " (synthetic data)" : ""}.`,
    !plan.exact
      ? INEXACT_PLAN
      : plan.gap === 0
        ? "No plan can do better."
        : `That is within ${(100 * plan.gap).toFixed(2)}% of a proven bound.`,
    ...gaps.filter(([, count]) => count > 0).map(([label, count]) => `${label}: ${counted(count, "place")}.`),
    ...idleNotes(plan),
    "",
    ...tableLines(
      [
        ["Id", "Price", "Places", "Nearest place"],
        ...plan.billboards
          .slice(0, limit)
          .map((row) => [row.id, money(row.price), String(row.serves), row.nearestPlaceId]),
      ],
      [1, 2],
    ),
  ];
}
