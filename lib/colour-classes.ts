/** A run of sorted values, of which `before` come earlier. */
export interface Quantile {
  least: number;
  most: number;
  before: number;
  count: number;
}

/** Up to `classes` runs of about equal size, from the least value up. Equal values are never parted. */
export function splitQuantiles(values: number[], classes: number): Quantile[] {
  const sorted = Float64Array.from(values).sort();
  const quantiles: Quantile[] = [];
  for (let before = 0; before < sorted.length; ) {
    let end = before + Math.max(1, Math.round((sorted.length - before) / (classes - quantiles.length)));
    const most = sorted[end - 1] ?? 0;
    while (sorted[end] === most) end++;
    quantiles.push({ least: sorted[before] ?? 0, most, before, count: end - before });
    before = end;
  }
  return quantiles;
}

/** The index of a value's quantile. One beyond them all takes the nearest. */
export function findQuantile(quantiles: Quantile[], value: number): number {
  const index = quantiles.findIndex(({ most }) => value <= most);
  return index < 0 ? quantiles.length - 1 : index;
}

/**
 * Gives the commonest labels a slot each. A label keeps the slot that it `held`, and loses it only when it is not
 * among `labels` and no slot is empty.
 */
export function assignSlots(labels: string[], held: string[], slots: number): string[] {
  const counts = new Map<string, number>();
  for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
  const commonest = [...counts].sort(([a, countA], [b, countB]) => countB - countA || (a < b ? -1 : 1));
  const assigned = [...held];
  for (const [label] of commonest) {
    if (assigned.includes(label)) continue;
    const slot = assigned.length < slots ? assigned.length : assigned.findLastIndex((other) => !counts.has(other));
    if (slot < 0) break;
    assigned[slot] = label;
  }
  return assigned;
}
