import type { Theme } from "../ui/use-theme";

export type Rgb = [number, number, number];

export interface Palette {
  ink: Rgb;
  paper: Rgb;
  place: Rgb;
  uncovered: Rgb;
  ring: Rgb;
  other: Rgb;
  /** From low to high. Lightness carries the order, so it reads under any colour blindness. */
  ramp: Rgb[];
  /** For density beside uncovered places, whose orange is also in `ramp`. */
  violets: [Rgb, Rgb];
}

export const PALETTES: Record<Theme, Palette> = {
  light: {
    ink: [22, 26, 35],
    paper: [255, 255, 255],
    place: [0, 128, 138],
    uncovered: [226, 74, 0],
    ring: [98, 112, 146],
    other: [168, 174, 186],
    ramp: [
      [252, 196, 92],
      [243, 128, 78],
      [206, 64, 118],
      [138, 38, 160],
      [62, 20, 140],
    ],
    violets: [
      [214, 200, 244],
      [91, 47, 201],
    ],
  },
  dark: {
    ink: [240, 243, 248],
    paper: [18, 21, 29],
    place: [79, 216, 216],
    uncovered: [255, 92, 60],
    ring: [140, 156, 196],
    other: [88, 97, 115],
    ramp: [
      [98, 56, 178],
      [170, 66, 176],
      [232, 98, 120],
      [252, 164, 76],
      [252, 238, 130],
    ],
    violets: [
      [66, 48, 120],
      [186, 160, 255],
    ],
  },
};

/** The ramp's colour at a fraction of the way from low to high. */
export function rampColour(ramp: Rgb[], fraction: number): Rgb {
  const at = Math.max(0, Math.min(1, Number.isFinite(fraction) ? fraction : 1)) * (ramp.length - 1);
  const [low, high] = [ramp[Math.floor(at)], ramp[Math.ceil(at)]] as [Rgb, Rgb];
  const mix = (channel: 0 | 1 | 2): number => low[channel] + (high[channel] - low[channel]) * (at % 1);
  return [mix(0), mix(1), mix(2)];
}

export const withAlpha = ([red, green, blue]: Rgb, alpha: number): [number, number, number, number] => [
  red,
  green,
  blue,
  alpha * 255,
];
export const css = (colour: Rgb): string => `rgb(${colour.join(" ")})`;
