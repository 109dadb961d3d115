import type { ReactNode } from "react";
import { describeRank } from "@/lib/describe-why";
import type { SiteBillboard } from "@/lib/site";
import { isRefusedAs } from "../data/failures";
import { useOperation } from "../data/use-operation";
import { isCurrent } from "../plan/use-plan-data";
import type { BriefProps } from "../plan/use-planner";
import { FailureNotice } from "../ui/failure-notice";
import { findSources } from "./find-sources";
import { listReasons, NextSteps } from "./reasons";
import { useSwap } from "./use-swap";

/** Why a billboard ranks where it does or is left out, and why the plan has it or not. Key it by the billboard. */
export function WhySection({ billboard, ...brief }: BriefProps & { billboard: SiteBillboard }): ReactNode {
  const { search, planner } = brief;
  const { dataset, key, id, rank, broken, planned, nearest } = billboard;
  const { question } = findSources(brief);
  const ranked = useOperation(
    "explainRank",
    question && rank ? { search: question, billboard: { dataset, key } } : undefined,
  );
  const chosen = useOperation(
    "explainChoice",
    planner.source && { plan: planner.source, billboard: { dataset, key, id } },
    {
      dependsOn: search.datasets,
    },
  );
  const swapper = useSwap(planner);
  const ranges = search.answer?.ranking.ranges;
  const values = { ...billboard, radiusShare: nearest?.radiusShare };
  const sentences = [
    ...listReasons(brief, broken, chosen.data),
    ...(ranked.data && question && ranges ? [describeRank(ranked.data, values, question, ranges)] : []),
  ];
  // It has stopped matching, and its reasons are on their way.
  const rankError = isRefusedAs(ranked.error, "not-found") ? null : ranked.error;
  const isOut = planner.source ? !planned : !rank;
  const isBusy = ranked.isFetching || chosen.isFetching;
  return (
    <section aria-label="Why" aria-busy={isBusy} className="inset space-y-1.5! text-xs">
      <h3 className="eyebrow">
        {isOut ? (planner.source ? "Why not in the plan" : "Why it is left out") : "Why this one"}
      </h3>
      {sentences.map((sentence) => (
        <p key={sentence} className="break-words">
          {sentence}
        </p>
      ))}
      {isBusy && sentences.length === 0 && <p className="text-muted">Working it out…</p>}
      <NextSteps {...brief} {...{ billboard, broken, swapper }} choice={chosen.data} isBehind={!isCurrent(chosen)} />
      <FailureNotice error={swapper.error ?? chosen.error ?? rankError} />
    </section>
  );
}
