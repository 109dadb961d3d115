import type { Billboard } from "./search-result";

type Named = Pick<Billboard, "dataset" | "id">;

/** How a pin, ban or price names one dataset's billboard, since vendors share ids. A bare id names it in every dataset. */
export const qualifiedId = ({ dataset, id }: Named): string => `${dataset}/${id}`;

export const isNamed = (billboard: Named, name: string): boolean =>
  name === billboard.id || name === qualifiedId(billboard);

type Price = { id: string; price: number };

/** A price under the qualified id wins over one under the bare id. */
export function priceEntry(prices: Price[], billboard: Named): Price | undefined {
  return prices.find(({ id }) => id === qualifiedId(billboard)) ?? prices.find(({ id }) => id === billboard.id);
}

export function negotiatedPrice(prices: Price[], billboard: Named): number | undefined {
  return priceEntry(prices, billboard)?.price;
}

/** Reads "B12=3000". */
export function parsePrice(text: string): Price | null {
  const [, id, price] = /^(.+)=([^=]+)$/s.exec(text) ?? [];
  return id && Number(price) > 0 ? { id, price: Number(price) } : null;
}
