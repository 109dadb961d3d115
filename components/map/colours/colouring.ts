import { findQuantile, splitQuantiles } from "@/lib/colour-classes";
import { formatMoney, formatShare } from "@/lib/format";
import type { KeyEntry } from "../map-key";
import { type Palette, type Rgb, rampColour } from "../palette";

export const COLOUR_MODES = ["rank", "vendor", "format", "cpm"] as const;
export type ColourMode = (typeof COLOUR_MODES)[number];
export const COLOUR_LABELS: Record<ColourMode, string> = {
  rank: "Rank",
  vendor: "Vendor",
  format: "Format",
  cpm: "CPM",
};

/** What a billboard's colour can go by. A text is undefined until it has loaded, and blank if it is unknown. */
export interface Colourable {
  score: number | null;
  cpm: number | null;
  vendor?: string | undefined;
  format?: string | undefined;
}

export interface Colouring {
  /** Undefined for an unknown value, which is drawn hollow. */
  getColour(billboard: Colourable): Rgb | undefined;
  key: KeyEntry[];
  /** What the key alone does not say. */
  caption?: string | undefined;
}

const CLASSES = 5;

const colourPlainly = ({ billboard }: Palette, caption?: string): Colouring => ({
  getColour: () => billboard,
  key: [],
  caption,
});

/** Lower is better, and null is unknown. */
export const readOrder = ({ score, cpm }: Colourable, mode: ColourMode): number | null =>
  mode === "cpm" ? cpm : score === null ? null : -score;

const listUnknown = (isAny: boolean, { rest }: Palette): KeyEntry[] =>
  isAny ? [{ label: "Unknown", colour: rest, isHollow: true }] : [];

/** Scores and rates bunch, so each colour takes a fifth of those shown. The best take the strongest. */
export function colourByQuantile(
  shown: Colourable[],
  mode: "rank" | "cpm",
  currency: string,
  palette: Palette,
): Colouring {
  const values = shown.map((billboard) => readOrder(billboard, mode)).filter((value) => value !== null);
  if (values.length === 0)
    return colourPlainly(palette, shown.length > 0 ? `None here has a ${mode === "cpm" ? "CPM" : "score"}` : undefined);
  const quantiles = splitQuantiles(values, CLASSES);
  const key = quantiles.map(({ least, most, before, count }, index): KeyEntry => {
    const share = (part: number): string => formatShare(part, values.length);
    const rates = new Set([formatMoney(least, "", "rate"), formatMoney(most, "", "rate")]);
    const label =
      mode === "cpm"
        ? [formatMoney(least, currency, "rate"), ...[...rates].slice(1)].join("–")
        : quantiles.length === 1
          ? "All equal"
          : index === 0
            ? `Best ${share(count)} in view`
            : index === quantiles.length - 1
              ? `Worst ${share(count)}`
              : `${share(before).replace("%", "")}–${share(before + count)}`;
    return { label, colour: rampColour(palette.ramp, 1 - index / (quantiles.length - 1)) };
  });
  return {
    getColour(billboard) {
      const value = readOrder(billboard, mode);
      return value === null ? undefined : key[findQuantile(quantiles, value)]?.colour;
    },
    key: [...key, ...listUnknown(values.length < shown.length, palette)],
  };
}

/** `slots` are the labels that have the palette's colours, in its order. */
export function colourByCategory(
  shown: Colourable[],
  mode: "vendor" | "format",
  slots: string[],
  palette: Palette,
): Colouring {
  const labels = new Set(shown.map((billboard) => billboard[mode]));
  if (labels.has(undefined)) return colourPlainly(palette);
  const findColour = (label: string): Rgb => palette.categories[slots.indexOf(label)] ?? palette.rest;
  const hasOthers = [...labels].some((label) => label && !slots.includes(label));
  return {
    getColour: ({ [mode]: label }) => (label ? findColour(label) : undefined),
    key: [
      ...slots.filter((label) => labels.has(label)).map((label) => ({ label, colour: findColour(label) })),
      ...(hasOthers ? [{ label: "Other", colour: palette.rest }] : []),
      ...listUnknown(labels.has(""), palette),
    ],
  };
}
