import type { Color } from "@deck.gl/core";
import { H3HexagonLayer } from "@deck.gl/geo-layers";
import type { CellCounts } from "@/lib/map-data";
import { HEXAGONS } from "./rings-layer";

export interface CountedCell {
  cell: string;
  count: number;
}

export function cellsLayer(
  id: string,
  { cells, counts }: CellCounts,
  getColour: (count: number) => Color,
): H3HexagonLayer<CountedCell> {
  return new H3HexagonLayer<CountedCell>({
    ...HEXAGONS,
    id,
    data: cells.map((cell, index) => ({ cell, count: counts[index] ?? 0 })),
    pickable: true,
    stroked: false,
    coverage: 0.92,
    getHexagon: ({ cell }) => cell,
    getFillColor: ({ count }) => getColour(count),
  });
}
