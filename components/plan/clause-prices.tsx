import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Output } from "@/lib/contracts";
import { describePrice } from "@/lib/describe-price";
import type { PlanPage, PlanSource } from "@/lib/plan";
import { isRefusedAs, toRefusal } from "../data/failures";
import { useOperation } from "../data/use-operation";
import { Fold } from "../ui/fold";
import { isCurrent } from "./use-plan-data";

/** It waits while `source` is undefined. */
export const useClausePrice = (source: PlanSource | undefined, only: number): UseQueryResult<Output<"clausePrices">> =>
  useOperation("clausePrices", source && { source, only });

export const explainUnpriced = (error: Error): string =>
  isRefusedAs(error, "stale") ? "The data has changed since this plan was made." : toRefusal(error).message;

interface ClausePricesProps {
  plan: PlanPage;
  /** Undefined until the plan on screen is final. */
  source: PlanSource | undefined;
}

export function ClausePrices({ plan, source }: ClausePricesProps): ReactNode {
  if (plan.clauses.length === 0) return null;
  return (
    <Fold title="The price of each clause">
      <ul aria-label="Prices of clauses" className="space-y-1 border-l-2 border-line pl-2.5 break-words">
        <ClausesFrom plan={plan} source={source} index={0} />
      </ul>
    </Fold>
  );
}

/** Each price is a whole solve, so each waits for the one before. */
function ClausesFrom({ plan, source, index }: ClausePricesProps & { index: number }): ReactNode {
  const query = useClausePrice(source, index);
  const price = isCurrent(query) ? query.data?.clauses[0] : undefined;
  return (
    <>
      <li>
        <span className="text-muted">{plan.clauses[index]}</span>{" "}
        {price ? (
          <strong className="font-semibold">{describePrice(price, plan)}</strong>
        ) : query.error ? (
          `has no price. ${explainUnpriced(query.error)}`
        ) : (
          "…"
        )}
      </li>
      {index + 1 < plan.clauses.length && (
        <ClausesFrom plan={plan} source={price || query.error ? source : undefined} index={index + 1} />
      )}
    </>
  );
}
