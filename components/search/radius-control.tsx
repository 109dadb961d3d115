import type { ReactNode } from "react";
import { radiusSchema } from "@/lib/search-request";
import { RADIUS_STOPS } from "@/lib/slider-stops";
import { formatLength, parseLengthM } from "@/lib/units";
import { Section } from "../ui/section";
import { Segmented } from "../ui/segmented";
import { SliderField } from "../ui/slider-field";
import type { Search } from "./use-search";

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
        stops={RADIUS_STOPS[url.units]}
        format={(metres) => formatLength(metres, url.units)}
        parse={parse}
        hint="Type a radius from 50 m to 50 miles, such as 750 m or 2 mi."
        onChange={(radius) => change({ radius })}
      />
    </Section>
  );
}
