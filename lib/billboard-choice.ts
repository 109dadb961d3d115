import { formatCount } from "./format";
import type { Plan } from "./plan";
import type { Billboard } from "./search-result";

type Named = Pick<Billboard, "dataset" | "id">;

/** How a pin, ban or price names one dataset's billboard, since vendors share ids. A bare id names it in every dataset. */
export const qualifiedId = ({ dataset, id }: Named): string => `${dataset}/${id}`;

export const isNamed = (billboard: Named, name: string): boolean =>
  name === billboard.id || name === qualifiedId(billboard);

/** The same for a long list of names, which is read once. */
export function matchNames(names: string[]): (billboard: Named) => boolean {
  const known = new Set(names);
  return (billboard) => known.has(billboard.id) || known.has(qualifiedId(billboard));
}

type Price = { id: string; price: number };

/** A price under the qualified id wins over one under the bare id. */
function priceEntry(prices: Price[], billboard: Named): Price | undefined {
  return prices.find(({ id }) => id === qualifiedId(billboard)) ?? prices.find(({ id }) => id === billboard.id);
}

export function negotiatedPrice(prices: Price[], billboard: Named): number | undefined {
  return priceEntry(prices, billboard)?.price;
}

/** Reads "B12=3000". */
export function parsePrice(text: string, readAmount: (text: string) => number | undefined): Price | null {
  const [, id, amount = ""] = /^(.+)=([^=]+)$/s.exec(text) ?? [];
  const price = readAmount(amount);
  return id && price !== undefined && price >= 0 && amount.trim() ? { id, price } : null;
}

const IDS_SHOWN = 20;

export function listIds(ids: string[]): string {
  const more = ids.length > IDS_SHOWN ? ` and ${formatCount(ids.length - IDS_SHOWN)} more` : "";
  return ids.slice(0, IDS_SHOWN).join(", ") + more;
}

/** A sentence for each kind of choice that had no effect on a plan. */
export function idleNotes({
  idlePins,
  idleBans,
  idlePrices,
}: Pick<Plan, "idlePins" | "idleBans" | "idlePrices">): string[] {
  const note = (lead: string, ids: string[]): string[] => (ids.length > 0 ? [`${lead}: ${listIds(ids)}.`] : []);
  return [
    ...note("Pinned but not a match, so not bought", idlePins),
    ...note("Banned, but no billboard has the id", idleBans),
    ...note("Priced, but no billboard has the id", idlePrices),
  ];
}
