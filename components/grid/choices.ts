// Pins, bans, approvals and prices as the address holds them. A name is `dataset/id`, or a bare id for every dataset.

import { qualifiedId } from "@/lib/billboard-choice";
import type { PlanUrl } from "@/lib/plan-url";
import type { Billboard } from "@/lib/search-result";

export type Choices = Pick<PlanUrl, "pin" | "ban" | "approve" | "price">;
export type Mark = "pin" | "ban" | "approve";
type Named = Pick<Billboard, "dataset" | "id">;

const qualify = (name: string, datasets: string[]): string[] =>
  datasets.length === 0 || datasets.some((dataset) => name.startsWith(`${dataset}/`))
    ? [name]
    : datasets.map((dataset) => `${dataset}/${name}`);

/** For an entry of a list, the names that are left of it once `names` are out. A bare id stays for other datasets. */
function subtract(names: string[], datasets: string[]): (entry: string) => string[] {
  const gone = new Set(names.flatMap((name) => qualify(name, datasets)));
  return (entry) => {
    const all = qualify(entry, datasets);
    const left = all.filter((name) => !gone.has(name));
    return left.length === all.length ? [entry] : left;
  };
}

const without = (list: string[], names: string[], datasets: string[]): string[] =>
  names.length === 0 ? list : list.flatMap(subtract(names, datasets));

/** Gives or takes one mark. A ban lifts a pin and an approval, and either of those lifts a ban. */
export function mark(choices: Choices, kind: Mark, names: string[], isOn: boolean, datasets: string[]): Choices {
  const lift = (list: Mark): string[] => without(choices[list], names, datasets);
  if (!isOn) return { ...choices, [kind]: lift(kind) };
  const lifted = kind === "ban" ? { pin: lift("pin"), approve: lift("approve") } : { ban: lift("ban") };
  const findUnmarked = subtract(choices[kind], datasets);
  const added = [...new Set(names)].filter((name) => findUnmarked(name).length > 0);
  return { ...choices, ...lifted, [kind]: [...choices[kind], ...added] };
}

/** Where a billboard is banned and also pinned or approved, the ban wins. */
export const settleChoices = ({ pin, ban, approve }: Pick<Choices, Mark>, datasets: string[]): Pick<Choices, Mark> => ({
  ban,
  pin: without(pin, ban, datasets),
  approve: without(approve, ban, datasets),
});

/** Sets four-week prices by name. Null goes back to the list price. */
export function setPrices(
  prices: Choices["price"],
  wanted: Map<string, number | null>,
  datasets: string[],
): Choices["price"] {
  const findLeft = subtract(
    [...wanted.keys()].filter((id) => wanted.get(id) === null),
    datasets,
  );
  const own = new Set(prices.map(({ id }) => id));
  const kept = prices
    .filter(({ id }) => !wanted.has(id))
    .flatMap((entry) => findLeft(entry.id).flatMap((id) => (id === entry.id || !own.has(id) ? { ...entry, id } : [])));
  return [...kept, ...[...wanted].flatMap(([id, price]) => (price === null ? [] : { id, price }))];
}

export interface ChoiceIndex {
  has(kind: Mark, billboard: Named): boolean;
  findPrice(billboard: Named): number | undefined;
}

/** Looks a billboard up without reading thousands of names. */
export function indexChoices({ pin, ban, approve, price }: Choices): ChoiceIndex {
  const marks = { pin: new Set(pin), ban: new Set(ban), approve: new Set(approve) };
  // The first of two prices for one name counts.
  const prices = new Map([...price].reverse().map((entry) => [entry.id, entry.price]));
  return {
    has: (kind, billboard) => marks[kind].has(billboard.id) || marks[kind].has(qualifiedId(billboard)),
    findPrice: (billboard) => prices.get(qualifiedId(billboard)) ?? prices.get(billboard.id),
  };
}
