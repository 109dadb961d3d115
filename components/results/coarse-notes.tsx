import type { ReactNode } from "react";
import { noteCoarsePositions } from "@/lib/search-notes";
import type { Search } from "../search/use-search";

export function CoarseNotes({ search: { answer, error, datasets = [] } }: { search: Search }): ReactNode {
  if (!answer || error) return null;
  return noteCoarsePositions(answer.request, datasets).map((note) => (
    <p key={note} className="px-3 pt-2.5 text-xs break-words text-muted">
      {note}
    </p>
  ));
}
