import type { ReactNode } from "react";
import { counted } from "@/lib/format";
import { toPlacesQuestion } from "@/lib/map-data";
import { listBoxedExclusions, listUnplaced, noteCoarsePositions, noteUnscreened } from "@/lib/search-notes";
import { MIN_RADIUS_M } from "@/lib/search-request";
import { useOperation } from "../data/use-operation";
import { useImporter } from "../datasets/importer-context";
import type { Search } from "../search/use-search";

const NOTE = "px-3 pt-2.5 text-xs break-words";

/** Warnings about the searched data: unscreened areas, unplaced addresses and rounded coordinates. */
export function DataNotes({ search: { answer, error, datasets = [] } }: { search: Search }): ReactNode {
  const { reviewAddresses } = useImporter();
  const question = error ? undefined : answer?.question;
  const isBoxed = question && listBoxedExclusions(question, datasets).length > 0;
  const asked = isBoxed ? { ...toPlacesQuestion(question, MIN_RADIUS_M), isWhole: true } : undefined;
  const extent = useOperation("mapPlaceExtent", asked).data?.bounds;
  if (!question || !answer) return null;
  return (
    <>
      {noteUnscreened(question, datasets, extent, answer.ranking.widestRadiusM).map((note) => (
        <p key={note} role="alert" className={`${NOTE} text-warn`}>
          {note}
        </p>
      ))}
      {listUnplaced(question, datasets).map(({ id, name, unplaced }) => (
        <p key={id} className={`${NOTE} text-warn`}>
          {counted(unplaced, "row")} of “{name}” could not be placed.{" "}
          <button type="button" className="link underline" onClick={() => reviewAddresses(id)}>
            Place them
          </button>
        </p>
      ))}
      {noteCoarsePositions(question, datasets).map((note) => (
        <p key={note} className={`${NOTE} text-muted`}>
          {note}
        </p>
      ))}
    </>
  );
}
