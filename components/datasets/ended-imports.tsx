import { useMutation } from "@tanstack/react-query";
import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { counted, formatCount, formatDate } from "@/lib/format";
import type { ImportJob } from "@/lib/import-job";
import { Disclosure } from "../ui/disclosure";
import { FailureNotice } from "../ui/failure-notice";
import { describeJob, STATE_ICONS } from "./import-state";
import { useImporter } from "./importer-context";

/** Imports whose outcome the user has not seen. Over a map they fold into one line. */
export function EndedImports({ ended }: { ended: ImportJob[] }): ReactNode {
  const { imports, hasSearch: isOverMap } = useImporter();
  const [isUnfolded, setIsUnfolded] = useState(false);
  const dismiss = useMutation({
    mutationFn: (jobs: ImportJob[]) => Promise.all(jobs.map(({ id }) => imports.jobs.dismiss(id))),
  });
  const failed = ended.filter(({ state }) => state === "failed").length;
  return (
    <div className={`py-1.5 text-xs ${isOverMap ? "px-2" : "px-4"}`}>
      <div className="flex flex-wrap items-center justify-between gap-x-2">
        {isOverMap ? (
          <Disclosure isOpen={isUnfolded} onChange={setIsUnfolded}>
            {counted(ended.length, "import")} ended
            {failed > 0 && <span className="text-bad">({formatCount(failed)} failed)</span>}
          </Disclosure>
        ) : (
          <h2 className="eyebrow">Recent imports</h2>
        )}
        <button type="button" className="link min-h-6" onClick={() => dismiss.mutate(ended)}>
          Dismiss all
        </button>
      </div>
      <ul hidden={isOverMap && !isUnfolded} className="-mx-1 max-h-28 overflow-y-auto">
        {ended.map((job) => {
          const [mark, text] = describeJob(job);
          return (
            <li key={job.id} className="flex items-center">
              <button
                type="button"
                title={`${job.source}: ${text}`}
                className="flex min-h-6 w-0 grow items-center gap-2 rounded-md px-1 hover:bg-sunken"
                onClick={() => imports.addJob(job)}
              >
                {STATE_ICONS[mark]}
                <span className="truncate">
                  {job.name} <span className="text-muted">· {text}</span>
                </span>
                {!isOverMap && (
                  <time dateTime={job.startedAt} className="ml-auto shrink-0 text-muted">
                    {formatDate(job.startedAt)}
                  </time>
                )}
              </button>
              <button
                type="button"
                className="icon-button size-6"
                aria-label="Dismiss"
                onClick={() => dismiss.mutate([job])}
              >
                <X />
              </button>
            </li>
          );
        })}
      </ul>
      <FailureNotice error={dismiss.error} />
    </div>
  );
}
