import { FileUp } from "lucide-react";
import type { ReactNode } from "react";
import type { Dataset } from "@/lib/dataset";
import { foldLabel } from "@/lib/fold-label";
import { findNameProblem, type Task } from "./import-task";
import { useImporter } from "./importer-context";

/** Columns that more datasets share say nothing of which one a file follows. */
const MOST_OFFERED = 3;
/** A dataset does not list the columns that were blank in its file, so the next may seem to have a few more. */
const LEAST_SHARE = 0.8;

function hasColumns({ fieldHeaders, extraColumns }: Dataset, headers: Set<string>, filled: number): boolean {
  const own = new Set([...Object.values(fieldHeaders ?? {}), ...extraColumns].map(foldLabel));
  return !!fieldHeaders && own.size >= LEAST_SHARE * filled && [...own].every((header) => headers.has(header));
}

/** Offers a file that would make a new dataset as the next file of one with the same columns. */
export function ReplaceOffer({ task }: { task: Task }): ReactNode {
  const { tasks, datasets, update } = useImporter().imports;
  const { kind, preview, replaces, source } = task;
  if (!preview || replaces || !(source instanceof File)) return null;
  const headers = new Set(preview.headers.map(foldLabel));
  const filled = preview.examples.filter(Boolean).length;
  const alike = datasets.filter(
    (dataset) =>
      dataset.kind === kind &&
      hasColumns(dataset, headers, filled) &&
      !findNameProblem({ ...task, name: dataset.name }, tasks),
  );
  if (alike.length === 0 || alike.length > MOST_OFFERED) return null;
  return (
    <div className="flex flex-wrap items-center gap-2 rounded-lg bg-sunken px-2.5 py-1.5">
      <FileUp className="text-muted" />
      <p className="grow">{alike.length > 1 ? "Some datasets have" : "A dataset has"} these columns already.</p>
      {alike.map(({ id, name }) => (
        <button key={id} type="button" className="button h-7 max-w-full" onClick={() => update(task, { name })}>
          <span className="truncate">Replace {name}</span>
        </button>
      ))}
    </div>
  );
}
