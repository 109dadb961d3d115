import type { ReactNode } from "react";
import { radiusSchema } from "@/lib/search-request";
import { RADIUS_STOPS } from "@/lib/slider-stops";
import { formatLength, parseLengthM, type UnitSystem } from "@/lib/units";
import { Section } from "../ui/section";
import { Segmented } from "../ui/segmented";
import { SliderField } from "../ui/slider-field";
import type { Search } from "./use-search";

const SYSTEMS = [
  { value: "km", label: "km" },
  { value: "mi", label: "mi" },
] as const;

export function RadiusControl({ search: { url, change } }: { search: Search }): ReactNode {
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
      <RadiusSlider label="Radius" value={url.radius} units={url.units} onChange={(radius) => change({ radius })} />
    </Section>
  );
}

interface RadiusSliderProps {
  label: string;
  value: number;
  units: UnitSystem;
  onChange(radiusM: number): void;
}

export function RadiusSlider({ units, ...slider }: RadiusSliderProps): ReactNode {
  // A bare number is in the unit on show, unless only the other unit makes it a possible radius.
  const parse = (text: string): number | undefined => {
    const [large, small] = units === "km" ? (["km", "m"] as const) : (["mi", "ft"] as const);
    const tried = formatLength(slider.value, units).endsWith(large) ? [large, small] : [small, large];
    return tried.map((unit) => parseLengthM(text, unit)).find((metres) => radiusSchema.safeParse(metres).success);
  };
  return (
    <SliderField
      {...slider}
      stops={RADIUS_STOPS[units]}
      format={(metres) => formatLength(metres, units)}
      parse={parse}
      hint="Type a radius from 50 m to 50 miles, such as 750 m or 2 mi."
    />
  );
}
