import type { ReactNode } from "react";
import { type Dataset, getNoun } from "@/lib/dataset";
import { formatStamp } from "@/lib/format";
import { FailureNotice } from "../ui/failure-notice";
import { MapCard } from "../ui/map-card";
import { PointForm } from "./point-form";
import { type Draft, type Editor, useStoredPoint } from "./use-editor";

interface EditorCardProps {
  editor: Editor;
  draft: Draft;
  /** The datasets that a new point may join. */
  datasets: Dataset[];
  onSaved(draft: Required<Draft>): void;
}

export function EditorCard({ editor, draft, datasets, onSaved }: EditorCardProps): ReactNode {
  const { dataset, key, at } = draft;
  const { point, edited, error } = useStoredPoint(draft);
  const close = (): void => editor.open(undefined);
  // The search may have moved to other data, or to a newer import, since the editor was opened.
  const isSearched = datasets.some(({ version }) => version === dataset.version);
  const offered = isSearched ? datasets : [dataset, ...datasets];
  return (
    <MapCard label="Editor" title={`${key === undefined ? "Add a" : "Edit this"} ${getNoun(dataset)}`} onClose={close}>
      {key === undefined && (
        <select
          aria-label="Add to"
          className="field mt-0.5 mb-1.5 h-7 w-full"
          value={offered.findIndex(({ version }) => version === dataset.version)}
          onChange={({ target }) => editor.open({ at, dataset: offered[Number(target.value)] ?? dataset })}
        >
          {offered.map((each, index) => (
            <option key={each.version} value={index}>
              A {getNoun(each)} in {each.name}
              {!isSearched && index === 0 && " (no longer searched)"}
            </option>
          ))}
        </select>
      )}
      <FailureNotice error={error} />
      {edited && <p className="mb-1.5 text-xs break-words text-muted">Edited {formatStamp(edited.at, edited.by)}</p>}
      {(key === undefined || point) && (
        <PointForm
          key={key === undefined ? "new" : `${dataset.version} ${key}`}
          dataset={dataset}
          rowKey={key}
          old={point}
          at={at}
          onCancel={close}
          onDone={(saved, newKey) => {
            close();
            onSaved({ dataset, key: newKey, at: saved });
          }}
        />
      )}
    </MapCard>
  );
}
