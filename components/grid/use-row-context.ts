import { useLayoutEffect, useMemo, useRef } from "react";
import { qualifiedId } from "@/lib/billboard-choice";
import type { Dataset } from "@/lib/dataset";
import type { UnitSystem } from "@/lib/units";
import type { Planner } from "../plan/use-planner";
import type { Search } from "../search/use-search";

/** What a row needs besides itself. It stays one object while none of it changes, so that rows are not drawn again. */
export interface RowContext extends Pick<Planner, "choices" | "mark" | "setPrice" | "currency"> {
  isPlan: boolean;
  isRevision: boolean;
  /** In a revision, the `dataset/id` of each billboard that was not sent. */
  added: Set<string> | undefined;
  start: string | undefined;
  units: UnitSystem;
  findDataset(name: string): Dataset | undefined;
}

export function useRowContext({ url: { units }, datasets, answer }: Search, planner: Planner): RowContext {
  const { choices, currency, isWanted: isPlan, plan } = planner;
  const isRevision = !!planner.url.from;
  const changes = isPlan ? plan?.changes : undefined;
  const start = isPlan ? plan?.asked.start : answer?.request.start;
  const latest = useRef(planner);
  useLayoutEffect(() => {
    latest.current = planner;
  });
  return useMemo(
    () => ({
      ...{ choices, currency, isPlan, isRevision, start, units },
      added: changes && new Set(changes.added.map(qualifiedId)),
      findDataset: (name) => datasets?.find((each) => each.kind === "billboards" && each.name === name),
      mark: (...given) => latest.current.mark(...given),
      setPrice: (...given) => latest.current.setPrice(...given),
    }),
    [choices, currency, isPlan, isRevision, start, units, changes, datasets],
  );
}
