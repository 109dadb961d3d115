import { type ReactNode, useState } from "react";
import type { DatasetRef } from "@/lib/dataset";
import type { DatasetKind } from "@/lib/dataset-kind";
import { counted, formatCount } from "@/lib/format";
import type { ReadOptions } from "@/lib/import-options";
import type { UploadReceipt } from "@/lib/import-preview";
import { truncate } from "@/lib/well-formed";
import { useDatasets } from "../data/use-datasets";
import { useOperation } from "../data/use-operation";
import { FailureNotice } from "../ui/failure-notice";
import { Labelled } from "../ui/labelled";
import { Segmented } from "../ui/segmented";
import { ColumnChoices } from "./column-choices";
import { ImportOutcome } from "./import-outcome";
import { ObstacleNotice, PreviewFindings } from "./preview-findings";
import { PreviewMap } from "./preview-map";
import { useImportRun } from "./use-import";

interface ImportFormProps {
  receipt: UploadReceipt;
  fileName: string;
  /** The dataset that the file is meant to replace. */
  replacing: DatasetRef | undefined;
  onImported(dataset: DatasetRef): void;
  onClose(): void;
}

const KINDS: { value: DatasetKind; label: string }[] = [
  { value: "billboards", label: "Billboards" },
  { value: "places", label: "Places" },
];

export function ImportForm({
  receipt: { upload, kind: guessedKind },
  fileName,
  replacing,
  onImported,
  onClose,
}: ImportFormProps): ReactNode {
  const [options, setOptions] = useState<ReadOptions>({ kind: replacing?.kind ?? guessedKind, map: {} });
  const [name, setName] = useState(replacing?.name ?? truncate(fileName.replace(/(\.\w+)?(\.gz)?$/i, ""), 100));
  const [brand, setBrand] = useState("");
  const { data: preview, error, isFetching } = useOperation("previewUpload", { upload, options });
  const run = useImportRun(upload, onImported);
  const { event } = run;
  const existing = useDatasets().datasets?.find(
    (dataset) => dataset.kind === options.kind && dataset.name === name.trim(),
  );

  if (event && "report" in event) return <ImportOutcome report={event.report} onDone={onClose} />;
  const running = event && "progress" in event ? event : undefined;
  const obstacle = event && "obstacle" in event ? event.obstacle : preview?.obstacle;
  const asksBrand = options.kind === "places" && !!preview?.reading && !preview.reading.columns.brand;
  function change(changes: Partial<ReadOptions>): void {
    run.cancel();
    setOptions({ ...options, ...changes });
  }

  return (
    <form
      aria-busy={isFetching}
      onSubmit={(submit) => {
        submit.preventDefault();
        run.start({ ...options, name, brand: asksBrand ? brand : undefined });
      }}
    >
      <fieldset
        disabled={!!running}
        className="grid min-w-0 gap-4 md:w-4xl md:max-w-full md:grid-cols-[22rem_minmax(0,1fr)]"
      >
        <div className="space-y-1.5">
          <Segmented
            label="The file holds"
            options={KINDS}
            value={options.kind}
            className="mb-3 h-8"
            onChange={(kind) => change({ kind, map: pickPositions(options.map) })}
          />
          <Labelled label="Dataset name">
            <input
              className="field"
              required
              maxLength={100}
              value={name}
              onChange={({ target }) => setName(target.value)}
            />
          </Labelled>
          {preview?.sheets && (
            <Labelled label="Sheet">
              <select
                className="field"
                value={preview.sheets.chosen}
                onChange={({ target }) => change({ sheet: target.value, map: {} })}
              >
                {preview.sheets.names.map((sheet) => (
                  <option key={sheet}>{sheet}</option>
                ))}
              </select>
            </Labelled>
          )}
          {preview?.reading && <h3 className="eyebrow pt-2">Columns</h3>}
          {preview && <ColumnChoices preview={preview} options={options} onChange={change} />}
          {asksBrand && (
            <Labelled label="Brand of all">
              <input
                className="field"
                placeholder="Optional"
                value={brand}
                onChange={({ target }) => setBrand(target.value)}
              />
            </Labelled>
          )}
        </div>
        <div className="flex flex-col gap-3 max-md:-order-1">
          <FailureNotice error={error} />
          {obstacle && (
            <ObstacleNotice
              obstacle={obstacle}
              onChoose={(choice) =>
                change({
                  ...choice,
                  map: { ...(choice.map ? withoutPositions(options.map) : options.map), ...choice.map },
                })
              }
            />
          )}
          {preview && !preview.obstacle && (
            <>
              <PreviewMap points={preview.points} />
              <PreviewFindings preview={preview} />
            </>
          )}
        </div>
      </fieldset>
      <div className="sticky -bottom-4 z-20 -mb-4 flex items-center justify-end gap-2 bg-panel py-4">
        {running && (
          <progress
            aria-label="Import progress"
            className="grow"
            value={running.progress < 1 ? running.progress : undefined}
          />
        )}
        {running && (
          <span className="text-muted">{running.progress < 1 ? `${formatCount(running.rows)} rows` : "Indexing…"}</span>
        )}
        {!running && existing && (
          <span className="grow text-warn">
            This replaces the {formatCount(existing.rows)} rows of “{existing.name}”
            {existing.revision > 0 && `, and discards its ${counted(existing.revision, "edit")}`}.
          </span>
        )}
        <button type="button" className="button" onClick={running ? run.cancel : onClose}>
          Cancel
        </button>
        <button
          type="submit"
          className="button button-primary"
          disabled={!!running || isFetching || !preview || !!preview.obstacle}
        >
          {existing ? "Replace" : "Import"}
        </button>
      </div>
    </form>
  );
}

const pickPositions = ({ lat, lon, point }: ReadOptions["map"]): ReadOptions["map"] => ({ lat, lon, point });
const withoutPositions = (map: ReadOptions["map"]): ReadOptions["map"] => ({
  ...map,
  lat: undefined,
  lon: undefined,
  point: undefined,
});
