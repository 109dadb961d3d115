import { type ReactNode, useState } from "react";
import { formatStamp } from "@/lib/format";
import { planLink } from "@/lib/map-link";
import type { SavedPlan } from "@/lib/saved-plan";
import { Loaded } from "../ui/loaded";
import { describeSaved } from "./plan-figures";
import { useRevisions } from "./use-saved-plan";

/** Every revision of a plan that has several, each a link that opens it as it was saved. */
export function RevisionList({ latest, shown }: { latest: SavedPlan; shown?: number | undefined }): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  const revisions = useRevisions(isOpen ? latest.id : null);
  if (latest.revision === 1) return null;
  return (
    <details className="text-xs" onToggle={({ currentTarget }) => setIsOpen(currentTarget.open)}>
      <summary className="text-muted">{latest.revision} revisions</summary>
      {isOpen && (
        <Loaded query={revisions}>
          {({ revisions: all }) => (
            <ul aria-label={`Revisions of ${latest.name}`} className="mt-1.5 space-y-1.5">
              {all.map((saved) => (
                <li key={saved.revision} className="break-words">
                  <a className="link" href={planLink(saved.request, saved)} aria-current={saved.revision === shown}>
                    Revision {saved.revision}
                    {saved.name !== latest.name && `, “${saved.name}”`}
                  </a>
                  {saved.revision === shown && " (on screen)"}
                  <span className="block text-muted">
                    {saved.unchanged
                      ? `The same plan as revision ${saved.revision - 1} · saved ${formatStamp(saved.savedAt, saved.savedBy)}`
                      : describeSaved(saved)}
                  </span>
                </li>
              ))}
            </ul>
          )}
        </Loaded>
      )}
    </details>
  );
}
