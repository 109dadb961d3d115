interface StyleLayer {
  type: string;
  "source-layer"?: string;
}

const ROADS = /transportation|road|street|highway/i;

/** The index of the first label layer above a style's roads or, with no roads, above all else that it draws. */
export function findFirstLabel(layers: StyleLayer[]): number {
  const lastRoad = layers.findLastIndex((layer) => layer.type === "line" && ROADS.test(layer["source-layer"] ?? ""));
  const last = lastRoad < 0 ? layers.findLastIndex(({ type }) => type !== "symbol") : lastRoad;
  const first = layers.findIndex(({ type }, index) => index > last && type === "symbol");
  return first < 0 ? layers.length : first;
}
