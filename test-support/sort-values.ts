const collator = new Intl.Collator("en", { numeric: true });

export const READERS = {
  reach: ({ reach }) => reach,
  cost: ({ cost }) => cost,
  cpm: ({ reach, cost }) => (reach && cost ? cost / reach : null),
  id: ({ id }) => id,
  vendor: ({ vendor }) => vendor,
  format: ({ format }) => format,
  lat: ({ lat }) => lat,
  distanceM: ({ distanceM }) => distanceM,
};

/** The values of a column in a grid's order, in which unknown ones come last. */
export function sortValues(rows, read, isDescending) {
  const known = rows.map(read).filter((value) => value || value === 0);
  known.sort((a, b) => (typeof a === "string" ? collator.compare(a, b) : a - b) * (isDescending ? -1 : 1));
  return [...known, ...Array(rows.length - known.length).fill(null)];
}
