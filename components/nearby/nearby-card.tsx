import type { ReactNode } from "react";
import { type Dataset, getNoun } from "@/lib/dataset";
import { counted } from "@/lib/format";
import type { LatLon } from "@/lib/geo/bounds";
import type { NearbyPoint } from "@/lib/nearby";
import { formatLength, type UnitSystem } from "@/lib/units";
import { FilterChips } from "../filters/filter-chips";
import { FilterEditor } from "../filters/filter-editor";
import { RadiusSlider } from "../search/radius-control";
import { FailureNotice } from "../ui/failure-notice";
import { MapCard } from "../ui/map-card";
import { Segmented } from "../ui/segmented";
import type { Nearby } from "./use-nearby";

interface NearbyCardProps {
  nearby: Nearby;
  searched: Dataset[];
  units: UnitSystem;
  onHover(at: LatLon | undefined): void;
  onPick(point: NearbyPoint, dataset: Dataset): void;
}

export function NearbyCard({ nearby, searched, units, onHover, onPick }: NearbyCardProps): ReactNode {
  const { dataset, query, change } = nearby;
  if (!dataset) return null;
  const { matched = 0, results = [] } = query.data ?? {};
  const options = searched
    .toSorted((a, b) => a.kind.localeCompare(b.kind))
    .map((each) => ({
      value: each,
      label: each.kind === "places" ? "Places" : searched.length > 2 ? each.name : "Billboards",
    }));
  return (
    <MapCard
      label="Nearby"
      title={query.data ? `${counted(matched, getNoun(dataset))} near this point` : "Nearby"}
      onClose={() => change({ at: null })}
    >
      <Segmented
        label="Look for"
        options={options}
        value={dataset}
        className="overflow-x-auto"
        onChange={({ kind, name }) => change({ kind, name, filters: null })}
      />
      <RadiusSlider label="Within" value={nearby.radiusM} units={units} onChange={(radiusM) => change({ radiusM })} />
      <FilterChips filters={nearby.filters} onChange={(filters) => change({ filters })} />
      <FilterEditor
        key={dataset.version}
        kind={dataset.kind}
        datasets={[dataset]}
        filters={nearby.filters}
        onChange={(filters) => change({ filters })}
        counted={
          nearby.request && {
            operation: "nearbyValues",
            of: nearby.request,
            dependsOn: [dataset.version, dataset.revision],
          }
        }
      />
      <FailureNotice error={query.error} className="text-xs">
        {nearby.filters.length > 0 && (
          <button type="button" className="button text-ink" onClick={() => change({ filters: null })}>
            Clear its filters
          </button>
        )}
      </FailureNotice>
      {query.data && matched === 0 && (
        <p className="text-muted">
          {nearby.filters.length > 0
            ? "Nothing that near passes the filters. Loosen them, or widen the radius."
            : "Nothing is that near. Widen the radius, or drag the marker."}
        </p>
      )}
      <ol
        aria-label="Nearest first"
        aria-busy={query.isFetching}
        // Its rows may still be another dataset's, whose keys name other points here.
        inert={query.isPlaceholderData}
        className="border-t border-line pt-1 empty:hidden aria-busy:opacity-60"
      >
        {results.map((point) => (
          <li key={point.key}>
            <button
              type="button"
              className="flex w-full items-baseline gap-2 rounded py-1 text-left -outline-offset-2 hover:bg-sunken"
              onPointerEnter={() => onHover(point)}
              onPointerLeave={() => onHover(undefined)}
              onClick={() => onPick(point, dataset)}
            >
              <span className="w-13 shrink-0 text-right text-xs text-muted tabular-nums">
                {formatLength(point.distanceM, units)}
              </span>
              <span className="grow truncate">
                {point.name || point.id} <span className="text-xs text-muted">{point.description}</span>
              </span>
              {/* Screens that share a site often share a name too. */}
              {point.name && <span className="max-w-20 shrink-0 truncate text-xs text-muted">{point.id}</span>}
            </button>
          </li>
        ))}
      </ol>
      {matched > results.length && <p className="text-xs text-muted">The nearest {results.length} are listed.</p>}
    </MapCard>
  );
}
