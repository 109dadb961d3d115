import type { ReactNode } from "react";
import { qualifiedId } from "@/lib/billboard-choice";
import { formatCostChange } from "@/lib/describe-swap";
import { describeBrokenRule, describeChoiceReason } from "@/lib/describe-why";
import { formatCount } from "@/lib/format";
import type { Billboard } from "@/lib/search-result";
import type { BrokenRule, ChoiceReason } from "@/lib/why";
import type { BriefProps } from "../plan/use-planner";
import type { Swapper } from "./use-swap";

/** The sentences that say why a billboard is out of the search, or in or out of the plan. */
export function listReasons({ search, planner }: BriefProps, broken: BrokenRule[], choice?: ChoiceReason): string[] {
  const { currency, plan } = planner;
  const context = {
    currency,
    goal: plan?.asked.goal ?? "coverage",
    isLocked: !!plan?.lock,
    isRevision: !!plan?.changes,
  };
  return [
    ...broken.map((rule) => describeBrokenRule(rule, search.url.units)),
    ...(choice ? describeChoiceReason(choice, context) : []),
  ];
}

interface NextStepsProps extends BriefProps {
  billboard: Billboard;
  broken: BrokenRule[];
  choice: ChoiceReason | undefined;
  swapper: Swapper;
  /** What it shows is of the plan before. */
  isBehind: boolean;
}

/** Buttons for what would bring a billboard in. */
export function NextSteps({
  search,
  planner,
  billboard,
  broken,
  choice,
  swapper,
  isBehind,
}: NextStepsProps): ReactNode {
  const names = [qualifiedId(billboard)];
  const steps: [label: string, act: () => void, isWaiting?: boolean][] = [];
  const isWaiting = isBehind || !swapper.canSwap;
  if (broken.some(({ kind }) => kind === "ring"))
    steps.push(["Use the automatic ring", () => search.change({ resolution: null, k: null })]);
  if (choice && planner.choices.has("ban", billboard))
    steps.push([planner.url.from ? "Restore" : "Lift the ban", () => planner.mark("ban", names, false)]);
  if (choice?.kind === "passed-over") {
    const { swap, obstacles } = choice;
    if (swap) {
      const label = `Swap for #${formatCount(swap.drop.number)} (${formatCostChange(swap.costChange, planner.currency)})`;
      steps.push([label, () => swapper.swap(billboard, swap.drop), isWaiting]);
    }
    if (obstacles.length === 0) steps.push(["Add", () => swapper.swap(billboard, undefined), isWaiting]);
    else steps.push(["Pin and re-plan", () => planner.mark("pin", names, true), isBehind]);
  }
  if (steps.length === 0) return null;
  return (
    <div className="flex shrink-0 flex-wrap gap-1">
      {steps.map(([label, act, isOff]) => (
        <button key={label} type="button" className="button h-6 px-2 text-xs" disabled={isOff} onClick={act}>
          {label}
        </button>
      ))}
    </div>
  );
}
