import type { ReactNode } from "react";
import { automaticRing, MAX_RESOLUTION, MIN_RESOLUTION, RESOLUTIONS } from "@/lib/geo/ring";
import { hasOwnRadii, listRadii } from "@/lib/radius-rule";
import { steps } from "@/lib/slider-stops";
import { RingVerdict } from "../lab/ring-verdict";
import { Section } from "../ui/section";
import { numberWhere, SliderField } from "../ui/slider-field";
import type { Search } from "./use-search";

const K_STOPS = steps(0, 30);

/** Resolution and k follow the radius until one of them is moved. */
export function RingControls({ search }: { search: Search }): ReactNode {
  const { url, change, request, answer } = search;
  // Only an answer knows the radii in a column, and which rules some place meets.
  const widestM =
    request && hasOwnRadii(request) ? (answer?.ranking.widestRadiusM ?? Math.max(...listRadii(request))) : url.radius;
  const ring = request?.ring ?? automaticRing(widestM);
  const reset = (
    <button type="button" className="link text-xs" onClick={() => change({ resolution: null, k: null })}>
      Back to automatic
    </button>
  );
  return (
    <Section title="H3 ring" aside={request?.ring ? reset : <span className="text-xs text-muted">Automatic</span>}>
      <SliderField
        label="Resolution"
        value={ring.resolution}
        stops={RESOLUTIONS}
        parse={numberWhere((resolution) => RESOLUTIONS.includes(resolution))}
        hint={`Type a whole number from ${MIN_RESOLUTION} to ${MAX_RESOLUTION}.`}
        onChange={(resolution) => change({ ...ring, resolution })}
      />
      <SliderField
        label="Ring size k"
        value={ring.k}
        stops={K_STOPS}
        parse={numberWhere((k) => Number.isInteger(k) && k >= 0)}
        hint="Type a whole number from 0 up."
        onChange={(k) => change({ ...ring, k })}
      />
      <RingVerdict search={search} ring={ring} widestM={widestM} />
    </Section>
  );
}
