import type { ReactNode } from "react";
import { mergeChoices } from "@/lib/change-options";
import type { DatasetKind } from "@/lib/dataset-kind";
import { Chip } from "../ui/chip";
import { Labelled } from "../ui/labelled";
import { Segmented } from "../ui/segmented";
import { findNameProblem, type Task } from "./import-task";
import { useImporter } from "./importer-context";

const KINDS: { value: DatasetKind; label: string }[] = [
  { value: "billboards", label: "Billboards" },
  { value: "places", label: "Places" },
];

const ENCODINGS: Record<string, string> = {
  "utf-8": "Unicode",
  "utf-16le": "Unicode",
  "windows-1252": "Western",
  macintosh: "Western, old Mac",
  "windows-1250": "Central European",
  "windows-1251": "Cyrillic",
  "koi8-r": "Cyrillic",
  "windows-1253": "Greek",
  "windows-1254": "Turkish",
  "windows-1255": "Hebrew",
  "windows-1256": "Arabic",
  "windows-874": "Thai",
  gb18030: "Simplified Chinese",
  big5: "Traditional Chinese",
  shift_jis: "Japanese",
  "euc-jp": "Japanese",
  "euc-kr": "Korean",
};

/** Answers to questions and remedies that were taken, which have no control of their own. */
export const ANSWERS = {
  decimal: { point: "Decimal point", comma: "Decimal comma" },
  dateOrder: { "day-first": "Dates have the day first", "month-first": "Dates have the month first" },
  strays: { reject: "Stray rows are rejected", correct: "Stray rows are corrected", keep: "Stray rows are kept" },
  hiddenRows: { reject: "Hidden rows are rejected", keep: "Hidden rows are imported" },
};

/** The choices about a file as a whole. A stored dataset that is mapped again keeps its kind and name. */
export function FileChoices({ task }: { task: Task }): ReactNode {
  const { tasks, update, choose } = useImporter().imports;
  const { kind, name, options, preview, source } = task;
  const chosen = mergeChoices(options.fresh ? undefined : preview?.remembered, options);
  const encoding = (chosen.encoding ?? preview?.reading?.encoding)?.toLowerCase();
  const { lat, lon, point } = options.map ?? {};
  const startOver = (kept: Task["options"]): void =>
    update(task, { options: { kind, sheet: options.sheet, encoding: options.encoding, ...kept }, usesMemory: false });

  return (
    <>
      {source instanceof File && (
        <>
          <Segmented
            label="The file holds"
            options={KINDS}
            value={kind}
            className="mb-2 h-8"
            onChange={(other) => other !== kind && startOver({ kind: other, map: { lat, lon, point } })}
          />
          <Labelled label="Dataset name">
            <input
              className="field"
              maxLength={100}
              aria-invalid={!!findNameProblem(task, tasks)}
              value={name}
              onChange={({ target }) => update(task, { name: target.value })}
            />
          </Labelled>
          {preview?.sheets && (
            <Labelled label="Sheet">
              <select
                className="field"
                value={options.sheet ?? preview.sheets.chosen}
                onChange={({ target }) => startOver({ sheet: target.value })}
              >
                {preview.sheets.names.map((sheet) => (
                  <option key={sheet}>{sheet}</option>
                ))}
              </select>
            </Labelled>
          )}
          {encoding && (
            <Labelled label="Encoding">
              {/* Another encoding can spell the headers otherwise, so the columns are recognised again. */}
              <select
                className="field"
                value={encoding}
                onChange={({ target }) => startOver({ encoding: target.value })}
              >
                {[...new Set([...Object.keys(ENCODINGS), encoding])].map((code) => (
                  <option key={code} value={code}>
                    {[code.toUpperCase(), ENCODINGS[code]].filter(Boolean).join(" · ")}
                  </option>
                ))}
              </select>
            </Labelled>
          )}
        </>
      )}
      <div className="flex flex-wrap gap-1 empty:hidden">
        {(Object.entries(ANSWERS) as [keyof typeof ANSWERS, Record<string, string>][]).map(([option, labels]) => {
          const label = labels[chosen[option] ?? ""];
          return label && <Chip key={option} label={label} onRemove={() => choose(task, { [option]: undefined })} />;
        })}
      </div>
    </>
  );
}
