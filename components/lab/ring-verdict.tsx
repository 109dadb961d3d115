import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { counted } from "@/lib/format";
import { holdsCircle, type Ring, ringFits, smallestSafeK } from "@/lib/geo/ring";
import type { Search } from "../search/use-search";
import { Notice } from "../ui/notice";

interface RingVerdictProps {
  search: Search;
  ring: Ring;
  widestM: number;
}

/** Says whether the ring can miss billboards, and whether it did. It advises only a ring that the search would take. */
export function RingVerdict({
  search: { answer, error, totals, isStale },
  ring,
  widestM,
}: RingVerdictProps): ReactNode {
  if (error) return null;
  if (holdsCircle(ring, widestM))
    return (
      <p className="flex items-center gap-1.5 text-xs text-good">
        <CircleCheck className="size-3.5" /> Exact: every circle fits inside its ring.
      </p>
    );
  const missed = isStale || totals.isPlaceholderData ? undefined : totals.data?.missed;
  const safeK = smallestSafeK(ring.resolution, widestM);
  const advice = ringFits(safeK, answer?.ranking.places ?? 1)
    ? `At this resolution, k = ${safeK} is always enough.`
    : "At this resolution, a ring that is always enough is too large to compute. Choose a coarser one.";
  if (missed === 0)
    return (
      <p className="text-xs text-muted">
        <span className="font-medium text-good">This search missed 0 billboards,</span> though another could. {advice}
      </p>
    );
  return (
    <Notice className="text-xs">
      <p>
        <strong>Billboards can be missed.</strong>{" "}
        {missed !== undefined && `This search missed ${counted(missed, "billboard")}. `}
        {advice}
      </p>
    </Notice>
  );
}
