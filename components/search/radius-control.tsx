import type { ReactNode } from "react";
import { RADIUS_STOPS } from "@/lib/slider-stops";
import { formatLength, type UnitSystem } from "@/lib/units";
import { Section } from "../ui/section";
import { Segmented } from "../ui/segmented";
import { SliderField } from "../ui/slider-field";
import { OwnRadiusControls } from "./own-radius-controls";
import { parseTypedRadius, RADIUS_HINT } from "./typed-radius";
import type { Search } from "./use-search";

const SYSTEMS = [
  { value: "km", label: "km" },
  { value: "mi", label: "mi" },
] as const;

export function RadiusControl({ search }: { search: Search }): ReactNode {
  const { url, change } = search;
  return (
    <Section title="Distance" aside={<UnitsSwitch search={search} />}>
      <RadiusSlider label="Radius" value={url.radius} units={url.units} onChange={(radius) => change({ radius })} />
      <OwnRadiusControls search={search} />
    </Section>
  );
}

export function UnitsSwitch({ search: { url, change } }: { search: Search }): ReactNode {
  return (
    <Segmented
      label="Units"
      options={SYSTEMS}
      value={url.units}
      onChange={(units) => change({ units, radius: url.radius, page: url.page })}
    />
  );
}

interface RadiusSliderProps {
  label: string;
  value: number;
  units: UnitSystem;
  onChange(radiusM: number): void;
}

export function RadiusSlider({ units, ...slider }: RadiusSliderProps): ReactNode {
  return (
    <SliderField
      {...slider}
      stops={RADIUS_STOPS[units]}
      format={(metres) => formatLength(metres, units)}
      parse={(text) => parseTypedRadius(text, slider.value, units)}
      hint={RADIUS_HINT}
    />
  );
}
