import { hashKey, useMutation } from "@tanstack/react-query";
import { useState } from "react";
import type { Input } from "@/lib/contracts";
import type { LatLon } from "@/lib/geo/bounds";
import { type GridSource, MAX_SELECTED, type SelectedBillboard, TOO_MANY_SELECTED } from "@/lib/grid";
import { Refusal } from "@/lib/refusal";
import { billboardRef } from "@/lib/search-result";
import { callOperation } from "../data/call-operation";
import { useOperation } from "../data/use-operation";
import { isCurrent } from "../plan/use-plan-data";
import type { Planner } from "../plan/use-planner";
import type { Search } from "../search/use-search";

type Billboards = ReadonlyMap<string, SelectedBillboard>;

/** The billboards that are ticked in the grid or lassoed on the map, to be pinned, banned or repriced together. */
export interface Selection {
  /** By `billboardRef`. */
  billboards: Billboards;
  replace(billboards: SelectedBillboard[]): void;
  tick(billboards: SelectedBillboard[], isOn: boolean): void;
  /** The same for rows that the server has to list. */
  tickListed(request: Input<"gridSelection">, isOn: boolean): void;
  /** Selects the matches inside a lasso or, in the Plan view, the plan's billboards. */
  selectArea(corners: LatLon[]): void;
  isPending: boolean;
  error: Error | null;
}

export function findGridSource({ answer }: Search, { isWanted, source }: Planner): GridSource | undefined {
  if (isWanted) return source && { plan: source };
  return answer && { search: { ...answer.request, snapshot: answer.ranking.snapshot } };
}

const NONE: Billboards = new Map();
const byRef = (rows: SelectedBillboard[]): Billboards => new Map(rows.map((row) => [billboardRef(row), row]));

export function useSelection(search: Search, planner: Planner): Selection {
  const source = findGridSource(search, planner);
  // Weights change no match, so they leave the selection alone. Another question, or other rows, clear it.
  const subject = hashKey([search.answer?.question, planner.isWanted, planner.isWanted && planner.url.plan]);
  const plan = hashKey([planner.source]);
  const empty = { subject, plan, billboards: NONE, error: null as Error | null };
  const [state, setState] = useState(empty);
  const { billboards } = state;

  // A plan that is solved again keeps the ticks of the billboards that are still in it.
  const isReplanned = state.plan !== plan;
  const left = useOperation("gridSelection", isReplanned && billboards.size > 0 && source ? { source } : undefined);
  if (state.subject !== subject || (isReplanned && (billboards.size === 0 || !source || left.error))) setState(empty);
  else if (isReplanned && left.data && isCurrent(left))
    setState({
      ...empty,
      billboards: byRef(left.data.filter((row) => billboards.get(billboardRef(row))?.id === row.id)),
    });

  const change = (rows: SelectedBillboard[], how: "add" | "remove" | "replace", asked = subject): void =>
    setState((now) => {
      if (now.subject !== asked) return now;
      const next = new Map(how === "replace" ? [] : now.billboards);
      for (const row of rows) how === "remove" ? next.delete(billboardRef(row)) : next.set(billboardRef(row), row);
      return next.size > MAX_SELECTED
        ? { ...now, error: new Refusal(TOO_MANY_SELECTED) }
        : { ...now, billboards: next, error: null };
    });
  const listing = useMutation({
    mutationFn: (request: Input<"gridSelection">) => callOperation("gridSelection", request),
  });
  // Only the latest request's answer is taken.
  const ask = (request: Input<"gridSelection">, how: Parameters<typeof change>[1]): void =>
    listing.mutate(request, {
      onSuccess: (rows) => change(rows, how, subject),
      onError: (error) => setState((now) => ({ ...now, error })),
    });
  return {
    billboards,
    replace(rows) {
      listing.reset();
      change(rows, "replace");
    },
    tick: (rows, isOn) => change(rows, isOn ? "add" : "remove"),
    tickListed: (request, isOn) => ask(request, isOn ? "add" : "remove"),
    selectArea: (area) => source && ask({ source, area }, "replace"),
    isPending: listing.isPending,
    error: state.error,
  };
}
