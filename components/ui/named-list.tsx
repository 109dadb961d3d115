import type { ReactNode } from "react";

/** A sentence, and the things that it speaks of. Nothing, if there are none. */
export function NamedList({ lead, items }: { lead: string; items: { id: string; name: string }[] }): ReactNode {
  if (items.length === 0) return null;
  return (
    <div className="space-y-1">
      <p>{lead}</p>
      <ul aria-label={lead} className="list-disc pl-5 font-medium break-words">
        {items.map(({ id, name }) => (
          <li key={id}>{name}</li>
        ))}
      </ul>
    </div>
  );
}
