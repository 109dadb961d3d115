export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(share * values.length))] ?? Number.NaN;
}

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
export const median = (values: number[]): number => quantile(values, 0.5);
export const geometricMean = (values: number[]): number => Math.exp(sum(values.map(Math.log)) / values.length);

export const findHighest = <Item>(items: Item[], measure: (item: Item) => number): Item =>
  items.reduce((highest, item) => (measure(item) > measure(highest) ? item : highest));

export interface Spread {
  count: number;
  p50Ms: number;
  p95Ms: number;
  worstMs: number;
}

export function measureSpread(times: number[]): Spread {
  return { count: times.length, p50Ms: median(times), p95Ms: quantile(times, 0.95), worstMs: quantile(times, 1) };
}
