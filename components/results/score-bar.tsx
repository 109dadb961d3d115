import type { ReactNode } from "react";
import { roundParts, type ScoreParts } from "@/lib/score";

/** A score out of 100, split into what reach, cost and closeness each add. */
export function ScoreBar({ parts, className = "" }: { parts: ScoreParts; className?: string }): ReactNode {
  const { reach, cost, closeness } = roundParts(parts);
  const label = `${reach.toFixed(1)} points from reach, ${cost.toFixed(1)} from cost${closeness > 0 ? `, ${closeness.toFixed(1)} from closeness` : ""}`;
  return (
    <span
      role="img"
      aria-label={label}
      title={label}
      className={`flex h-1.5 overflow-hidden rounded-full bg-line ${className}`}
    >
      <span className="bg-accent" style={{ width: `${parts.reach}%` }} />
      <span className="bg-cost" style={{ width: `${parts.cost}%` }} />
      <span className="bg-place" style={{ width: `${parts.closeness}%` }} />
    </span>
  );
}
