import type { ReactNode } from "react";
import { formatCount } from "@/lib/format";
import type { Rejection } from "@/lib/import-report";

export function RejectionList({
  rejections,
  total,
  shown,
}: {
  rejections: Rejection[];
  total: number;
  shown: number;
}): ReactNode {
  return (
    <ul className="text-xs">
      {rejections.slice(0, shown).map(({ line, reason }) => (
        <li key={line}>
          Line {line}: {reason}.
        </li>
      ))}
      {total > shown && <li>…and {formatCount(total - shown)} more.</li>}
    </ul>
  );
}
