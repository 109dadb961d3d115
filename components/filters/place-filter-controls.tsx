import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { Filter } from "@/lib/filter";
import { counted } from "@/lib/format";
import { type Question, questionSchema } from "@/lib/search-request";
import { validate } from "@/lib/validate";
import { callOperation } from "../data/call-operation";
import type { Search } from "../search/use-search";
import { Chip } from "../ui/chip";
import { Disclosure } from "../ui/disclosure";
import { FailureNotice } from "../ui/failure-notice";
import { countInPlaces } from "./count-in-places";
import { FilterChips } from "./filter-chips";
import { FilterEditor } from "./filter-editor";

/** Says how many places are chosen, and narrows them by any column or by area. */
export function PlaceFilterControls({ search, onDraw }: { search: Search; onDraw?(): void }): ReactNode {
  const { url, change, placeSet, answer, request } = search;
  const [isOpen, setOpen] = useState(false);
  const around = useMutation({
    mutationFn: (asked: Question) => callOperation("billboardArea", validate(questionSchema, asked)),
    onSuccess: (area) => change({ "place-area": area }),
  });
  if (!placeSet) return null;
  const filters = { filters: url["place-where"], onChange: (next: Filter[]) => change({ "place-where": next }) };
  return (
    <>
      <div className="flex items-center justify-between gap-2 text-xs">
        <span className="text-muted">{answer && `${counted(answer.ranking.places, "place")} chosen`}</span>
        <Disclosure isOpen={isOpen} onChange={setOpen}>
          Filter places
        </Disclosure>
      </div>
      {isOpen && (
        <fieldset aria-label="Place filters" className="inset">
          <div className="flex gap-2">
            <button
              type="button"
              className="button h-7 grow px-2 text-xs"
              title="Only the places in a box round these billboards"
              disabled={!request}
              aria-busy={around.isPending}
              onClick={() => request && around.mutate(request)}
            >
              Where the billboards are
            </button>
            {onDraw && (
              <button type="button" className="button h-7 px-2 text-xs" onClick={onDraw}>
                Draw an area
              </button>
            )}
          </div>
          <FailureNotice error={around.error} className="text-xs" />
          <FilterEditor
            {...filters}
            key={placeSet.id}
            label="Filter places by"
            kind="places"
            datasets={[placeSet]}
            counted={countInPlaces(search)}
          />
        </fieldset>
      )}
      {/* Below the list, so that a tick does not move it under the pointer. */}
      <FilterChips {...filters}>
        {url["place-area"] && <Chip label="Places in the area" onRemove={() => change({ "place-area": null })} />}
      </FilterChips>
    </>
  );
}
