import { createSerializer, type Nullable } from "nuqs";
import { useState } from "react";
import { followRenames } from "@/lib/address-refs";
import type { Dataset } from "@/lib/dataset";
import { mapQualifiedId } from "@/lib/dataset-refs";
import { formatCount } from "@/lib/format";
import { MAX_SELECTED } from "@/lib/grid";
import { MAX_ADDRESS_LENGTH, PLAN_URL, type PlanUrl } from "@/lib/plan-url";
import { applyStep, detectMove, makeStep, mapStepIds, reverseStep, type Step, type Values } from "./steps";

const KEPT = 50;
const LISTS = { pin: "pins", ban: "bans", approve: "approvals", price: "prices" };
const writeAddress = createSerializer(PLAN_URL);

export interface Steps {
  /** Changes the plan's address as one step, which Undo and Back both take back. `label` says what was done: "Banned B12". */
  choose(values: Partial<Nullable<PlanUrl>>, label: string): void;
  undo: (() => void) | undefined;
  redo: (() => void) | undefined;
  /** What the last step, or undo, did, or why it was refused. */
  news: { text: string; kind: "done" | "undone" | "refused" } | undefined;
  dismissNews(): void;
}

function findExcess(values: Values): string | undefined {
  for (const [key, noun] of Object.entries(LISTS)) {
    const count = values[key as keyof typeof LISTS]?.length ?? 0;
    if (count > MAX_SELECTED)
      return `Nothing was changed: that makes ${formatCount(count)} ${noun}, and a plan takes ${formatCount(MAX_SELECTED)}.`;
  }
  if (writeAddress(location.search, values).length > MAX_ADDRESS_LENGTH)
    return "Nothing was changed: these ids pass the 1.5 MB that the page's address holds.";
}

/** Null clears a part of the address, which then reads as its default. */
const fillDefaults = (values: Partial<Nullable<PlanUrl>>): Values =>
  Object.fromEntries(
    Object.entries(values)
      .filter(([, value]) => value !== undefined)
      .map(([key, value]) => {
        const parser = PLAN_URL[key as keyof PlanUrl];
        return [key, value ?? ("defaultValue" in parser ? parser.defaultValue : null)];
      }),
  );

/** `push` writes to the address, as a new entry of the browser's history. */
export function useSteps(address: PlanUrl, datasets: Dataset[], push: (values: Values) => void): Steps {
  const [log, setLog] = useState<{ steps: (Step & { datasets: Dataset[] })[]; taken: number }>({ steps: [], taken: 0 });
  const [news, setNews] = useState<Steps["news"]>();
  const readStep = (index: number): Step | undefined => {
    const step = log.steps[index];
    if (!step) return undefined;
    const names = step.datasets.filter(({ kind }) => kind === "billboards").map(({ name }) => name);
    const rename = followRenames(step.datasets, datasets);
    const isRenamed = names.some((name) => rename("billboards", name) !== name);
    return isRenamed ? mapStepIds(step, (id) => mapQualifiedId(id, names, rename)) : step;
  };

  const [seen, setSeen] = useState(address);
  if (seen !== address) {
    setSeen(address);
    const moved = detectMove(address, readStep(log.taken - 1), readStep(log.taken));
    if (seen.plan !== address.plan) {
      // Undo must not change another plan's pins and bans.
      setLog({ steps: [], taken: 0 });
      setNews(undefined);
    } else if (moved !== 0) {
      setLog({ ...log, taken: log.taken + moved });
      setNews(undefined);
    }
  }

  const take = (values: Values, next: typeof log, text: string, kind: "done" | "undone"): void => {
    const excess = findExcess(values);
    setNews(excess ? { text: excess, kind: "refused" } : { text, kind });
    if (excess) return;
    setLog(next);
    push(values);
  };
  const move = (by: 1 | -1) => (): void => {
    const step = readStep(by > 0 ? log.taken : log.taken - 1) as Step;
    const values = applyStep(address, by > 0 ? step : reverseStep(step));
    take(values, { ...log, taken: log.taken + by }, step.label, by > 0 ? "done" : "undone");
  };
  return {
    choose(values, label) {
      const step = makeStep(label, address, fillDefaults(values));
      if (!step) return;
      const steps = [...log.steps.slice(0, log.taken), { ...step, datasets }].slice(-KEPT);
      take(step.after, { steps, taken: steps.length }, label, "done");
    },
    undo: log.taken > 0 ? move(-1) : undefined,
    redo: log.taken < log.steps.length ? move(1) : undefined,
    news,
    dismissNews: () => setNews(undefined),
  };
}
