import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { counted } from "@/lib/format";
import { automaticRing, holdsCircle, MAX_RESOLUTION, MIN_RESOLUTION, RESOLUTIONS, smallestSafeK } from "@/lib/geo/ring";
import { steps } from "@/lib/slider-stops";
import { Notice } from "../ui/notice";
import { Section } from "../ui/section";
import { numberWhere, SliderField } from "../ui/slider-field";
import type { Search } from "./use-search";

const K_STOPS = steps(0, 30);

/** Resolution and k follow the radius until one of them is moved. */
export function RingControls({ search }: { search: Search }): ReactNode {
  const { url, change, request, totals, isStale } = search;
  const ring = request?.ring ?? automaticRing(url.radius);
  const missed = isStale || totals.isPlaceholderData ? undefined : totals.data?.missed;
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
      {search.error ? null : holdsCircle(ring, url.radius) ? (
        <p className="flex items-center gap-1.5 text-xs text-good">
          <CircleCheck className="size-3.5" /> Exact: every circle fits inside its ring.
        </p>
      ) : (
        <Notice className="text-xs">
          <p>
            <strong>Billboards can be missed.</strong>{" "}
            {missed !== undefined && `This search missed ${counted(missed, "billboard")}. `}
            At this resolution, k = {smallestSafeK(ring.resolution, url.radius)} is always enough.
          </p>
        </Notice>
      )}
    </Section>
  );
}
