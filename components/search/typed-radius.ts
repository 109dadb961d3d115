import { radiusSchema } from "@/lib/search-request";
import { formatLength, parseLengthM, type UnitSystem } from "@/lib/units";

export const RADIUS_HINT = "Type a radius from 50 m to 50 miles, such as 750 m or 2 mi.";

/** A bare number is in the unit that `shownM` is shown in, unless only the other unit makes it a possible radius. */
export function parseTypedRadius(text: string, shownM: number, units: UnitSystem): number | undefined {
  const [large, small] = units === "km" ? (["km", "m"] as const) : (["mi", "ft"] as const);
  const tried = formatLength(shownM, units).endsWith(large) ? [large, small] : [small, large];
  return tried.map((unit) => parseLengthM(text, unit)).find((metres) => radiusSchema.safeParse(metres).success);
}
