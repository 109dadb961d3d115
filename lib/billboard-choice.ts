import type { Billboard } from "./search-result";

type Named = Pick<Billboard, "dataset" | "id">;

/** How a pin, ban or price names one dataset's billboard, since vendors share ids. A bare id names it in every dataset. */
export const qualifiedId = ({ dataset, id }: Named): string => `${dataset}/${id}`;

export const isNamed = (billboard: Named, name: string): boolean =>
  name === billboard.id || name === qualifiedId(billboard);

export function negotiatedPrice(prices: { id: string; price: number }[], billboard: Named): number | undefined {
  return (prices.find(({ id }) => id === qualifiedId(billboard)) ?? prices.find(({ id }) => id === billboard.id))
    ?.price;
}

/** Reads "B12=3000". */
export function parsePrice(text: string): { id: string; price: number } | null {
  const [, id, price] = /^(.+)=([^=]+)$/s.exec(text) ?? [];
  return id && Number(price) > 0 ? { id, price: Number(price) } : null;
}
