import { type ReactNode, useState } from "react";
import { findByRef } from "@/lib/dataset-refs";
import { describeExclusion, type Exclusion, exclusionSchema, exclusionText } from "@/lib/exclusion";
import { padBounds } from "@/lib/geo/bounds";
import { toPlacesQuestion } from "@/lib/map-data";
import { MIN_RADIUS_M } from "@/lib/search-request";
import { formatLength, likelyUnits, METRES_IN, parseLengthM } from "@/lib/units";
import { useOperation } from "../data/use-operation";
import { useImporter } from "../datasets/importer-context";
import { DatasetSelect } from "../search/dataset-picker";
import { PlaceGroupSearch } from "../search/place-picker";
import type { Search } from "../search/use-search";
import { Chip } from "../ui/chip";
import { Section } from "../ui/section";
import { Segmented } from "../ui/segmented";
import { TypedValue } from "../ui/typed-value";

const PRESETS = [
  { label: "500 ft", value: 500 * METRES_IN.ft },
  { label: "1,000 ft", value: 1000 * METRES_IN.ft },
];

/** Room for the distance to keep, and for a wider radius later. */
const SCREENING_MARGIN_M = 10_000;

/** A distance in the unit that it was most likely given in. */
const distanceText = (metres: number): string => formatLength(metres, likelyUnits(metres));

export function ExclusionControls({ search: { url, change, datasets = [], answer } }: { search: Search }): ReactNode {
  const [draft, setDraft] = useState<Exclusion>();
  const placeSets = datasets.filter(
    ({ kind, synthetic }) => kind === "places" && synthetic === (answer?.ranking.synthetic ?? synthetic),
  );
  const placeSet = draft && findByRef(placeSets, "places", draft.places);
  const start = (): void =>
    setDraft({
      places: (placeSets.find(({ name }) => name !== url.places) ?? placeSets[0])?.name ?? "",
      radiusM: 500 * METRES_IN.ft,
    });
  const { openOverture } = useImporter();
  const { data, isLoading } = useOperation(
    "mapPlaceExtent",
    draft && answer && { ...toPlacesQuestion(answer.question, MIN_RADIUS_M), isWhole: true },
  );
  const extent = data?.bounds;
  const getSchools = (): void =>
    openOverture({
      categories: ["school"],
      // Every billboard in range must be screened, and not only those in view.
      near: extent && answer && padBounds(extent, answer.ranking.widestRadiusM + SCREENING_MARGIN_M),
      onImported: (places) => setDraft((now) => now && { places, radiusM: now.radiusM }),
    });
  const label = draft?.brand ?? draft?.category;
  return (
    <Section
      title="Exclusions"
      aside={
        !draft && (
          <button type="button" className="link min-h-6 text-xs" onClick={start}>
            Keep away from…
          </button>
        )
      }
    >
      {url.exclude.map((exclusion) => (
        <Chip
          key={exclusionText(exclusion)}
          label={describeExclusion(exclusion)}
          onRemove={() => change({ exclude: url.exclude.filter((other) => other !== exclusion) })}
        />
      ))}
      {draft && (
        <div className="grid gap-2">
          <DatasetSelect
            label="Places to keep away from"
            datasets={placeSets}
            name={placeSet?.name ?? ""}
            onChoose={({ name }) => setDraft({ places: name, radiusM: draft.radiusM })}
          />
          {!answer?.ranking.synthetic && (
            <button
              type="button"
              className="link min-h-6 justify-self-start text-xs"
              disabled={isLoading}
              onClick={getSchools}
            >
              Get schools from Overture…
            </button>
          )}
          {label ? (
            <div>
              <Chip label={label} onRemove={() => setDraft({ places: draft.places, radiusM: draft.radiusM })} />
            </div>
          ) : (
            <PlaceGroupSearch
              label="Kind of place to keep away from"
              placeholder="All, or one brand or category"
              placeSet={placeSet}
              onPick={(group) => setDraft({ ...draft, [group.field]: group.label })}
            />
          )}
          <div className="grid grid-cols-[1fr_5rem] gap-2">
            <Segmented
              label="Distance presets"
              options={PRESETS}
              value={draft.radiusM}
              onChange={(radiusM) => setDraft({ ...draft, radiusM })}
            />
            <TypedValue
              label="Distance to keep"
              text={distanceText(draft.radiusM)}
              hint="Type a distance with its unit, such as 300 m."
              onCommit={(text) => {
                const typed = exclusionSchema.safeParse({ ...draft, radiusM: parseLengthM(text) }).data;
                if (typed) setDraft(typed);
                return !!typed;
              }}
            />
          </div>
          <p className="text-xs text-muted">This goes by straight-line distance. It is not a compliance check.</p>
          <div className="flex justify-end gap-2">
            <button type="button" className="button" onClick={() => setDraft(undefined)}>
              Cancel
            </button>
            <button
              type="button"
              className="button button-primary"
              onClick={() => {
                change({
                  exclude: [...url.exclude.filter((other) => exclusionText(other) !== exclusionText(draft)), draft],
                });
                setDraft(undefined);
              }}
            >
              Exclude
            </button>
          </div>
        </div>
      )}
    </Section>
  );
}
