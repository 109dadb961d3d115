import { hashKey } from "@tanstack/react-query";
import { mapListRefs } from "@/lib/dataset-refs";
import type { PlanUrl } from "@/lib/plan-url";

export type Values = Partial<PlanUrl>;
type Key = keyof PlanUrl;

/** The parts of the plan's address that one action changed. */
export interface Step {
  label: string;
  before: Values;
  after: Values;
}

const toText = (value: unknown): string => (typeof value === "string" ? value : hashKey([value]));
const isSame = (a: unknown, b: unknown): boolean => hashKey([a]) === hashKey([b]);

function subtract(items: unknown[], others: unknown[]): unknown[] {
  const texts = new Set(others.map(toText));
  return items.filter((item) => !texts.has(toText(item)));
}

/** Undefined if the values change nothing. */
export function makeStep(label: string, now: Values, values: Values): Step | undefined {
  const keys = (Object.keys(values) as Key[]).filter((key) => !isSame(now[key], values[key]));
  const pick = (from: Values): Values => Object.fromEntries(keys.map((key) => [key, from[key]]));
  return keys.length > 0 ? { label, before: pick(now), after: pick(values) } : undefined;
}

export const reverseStep = (step: Step): Step => ({ ...step, before: step.after, after: step.before });

/** The values that take a step from where the address is now. Whatever else has changed since stays. */
export function applyStep(now: Values, { before, after }: Step): Values {
  const apply = (key: Key): unknown => {
    const [current, from, to] = [now[key], before[key], after[key]];
    if (isSame(current, from)) return to;
    if (!Array.isArray(current) || !Array.isArray(from) || !Array.isArray(to)) return current;
    const kept = subtract(current, subtract(from, to));
    const added = subtract(subtract(to, from), kept);
    if (key !== "price") return [...kept, ...added];
    // A billboard has one price, and a later one stands.
    const priced = new Set((kept as PlanUrl["price"]).map(({ id }) => id));
    return [...kept, ...(added as PlanUrl["price"]).filter(({ id }) => !priced.has(id))];
  };
  return Object.fromEntries((Object.keys(after) as Key[]).map((key) => [key, apply(key)]));
}

const isTaken = (now: Values, step: Step): boolean => !makeStep("", now, applyStep(now, step));

/** Whether Back, Forward or another control has taken back the last step (-1), or taken the next again (1). */
export function detectMove(now: Values, last: Step | undefined, next: Step | undefined): -1 | 0 | 1 {
  const isOnly = (step: Step): boolean => isTaken(now, step) && !isTaken(now, reverseStep(step));
  return last && isOnly(reverseStep(last)) ? -1 : next && isOnly(next) ? 1 : 0;
}

/** The step with each `dataset/id` mapped, for after a rename. */
export function mapStepIds(step: Step, mapId: (id: string) => string): Step {
  const map = ({ pin, ban, approve, price, lock, ...rest }: Values): Values => ({
    ...rest,
    ...(pin && { pin: pin.map(mapId) }),
    ...(ban && { ban: ban.map(mapId) }),
    ...(approve && { approve: approve.map(mapId) }),
    ...(price && { price: price.map((entry) => ({ ...entry, id: mapId(entry.id) })) }),
    ...(lock !== undefined && { lock: lock && mapListRefs(lock, (_, name) => mapId(`${name}/`).slice(0, -1)) }),
  });
  return { ...step, before: map(step.before), after: map(step.after) };
}
