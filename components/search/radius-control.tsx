import type { ReactNode } from "react";
import { MAX_RADIUS_M, MIN_RADIUS_M, radiusSchema } from "@/lib/search-request";
import { formatLength, METRES_IN, parseLengthM, type UnitSystem } from "@/lib/units";
import { Section } from "../ui/section";
import { Segmented } from "../ui/segmented";
import { SliderField, steps } from "../ui/slider-field";
import type { Search } from "./use-search";

/** Round numbers, spaced about evenly on a log scale. */
const STOPS: Record<UnitSystem, number[]> = {
  km: [
    ...steps(MIN_RADIUS_M, 190, 10),
    ...steps(200, 475, 25),
    ...steps(500, 950, 50),
    ...steps(1000, 1900, 100),
    ...steps(2000, 4750, 250),
    ...steps(5000, 9500, 500),
    ...steps(10_000, 19_000, 1000),
    ...steps(20_000, 80_000, 5000),
  ],
  mi: [
    ...[...steps(175, 475, 25), ...steps(500, 1000, 50)].map((feet) => feet * METRES_IN.ft),
    ...[
      ...steps(0.2, 0.95, 0.05),
      ...steps(1, 1.9, 0.1),
      ...steps(2, 4.75, 0.25),
      ...steps(5, 9.5, 0.5),
      ...steps(10, 19),
      ...steps(20, MAX_RADIUS_M / METRES_IN.mi, 2.5),
    ].map((miles) => miles * METRES_IN.mi),
  ],
};

const SYSTEMS = [
  { value: "km", label: "km" },
  { value: "mi", label: "mi" },
] as const;

export function RadiusControl({ search: { url, change } }: { search: Search }): ReactNode {
  // A bare number is in the unit on show, unless only the other unit makes it a possible radius.
  const parse = (text: string): number | undefined => {
    const [large, small] = url.units === "km" ? (["km", "m"] as const) : (["mi", "ft"] as const);
    const units = formatLength(url.radius, url.units).endsWith(large) ? [large, small] : [small, large];
    return units.map((unit) => parseLengthM(text, unit)).find((metres) => radiusSchema.safeParse(metres).success);
  };
  return (
    <Section
      title="Distance"
      aside={
        <Segmented
          label="Units"
          options={SYSTEMS}
          value={url.units}
          onChange={(units) => change({ units, page: url.page })}
        />
      }
    >
      <SliderField
        label="Radius"
        value={url.radius}
        stops={STOPS[url.units]}
        format={(metres) => formatLength(metres, url.units)}
        parse={parse}
        hint="Type a radius from 50 m to 50 miles, such as 750 m or 2 mi."
        onChange={(radius) => change({ radius })}
      />
    </Section>
  );
}
