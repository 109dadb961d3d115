import type { Fate } from "@/lib/lab";
import type { Rgb } from "../map/palette";

/** A shape for each fate, on a 24-unit square, and a colour from the Okabe–Ito set for colour blindness. */
export const FATE_MARKS: Record<Fate, { label: string; path: string; colour: Rgb; pixels: number }> = {
  missed: {
    label: "Inside the circle, but missed",
    path: "M5 1l7 7 7-7 4 4-7 7 7 7-4 4-7-7-7 7-4-4 7-7-7-7z",
    colour: [222, 68, 0],
    pixels: 13,
  },
  measured: { label: "Matched", path: "M12 2a10 10 0 100 20 10 10 0 000-20z", colour: [0, 114, 190], pixels: 10 },
  sure: { label: "Matched, no distance needed", path: "M3 3h18v18H3z", colour: [0, 158, 115], pixels: 10 },
  wasted: { label: "Candidate, but too far", path: "M12 2l11 20H1z", colour: [140, 146, 160], pixels: 9 },
};
