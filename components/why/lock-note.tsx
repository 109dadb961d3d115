import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { listIds } from "@/lib/billboard-choice";
import { counted } from "@/lib/format";
import type { Planner } from "../plan/use-planner";

export const unlock = (planner: Planner): void => planner.choose({ lock: null }, "Unlocked the plan");

/** Says that a swap has locked the plan, and what has moved in spite of that. */
export function LockNote({ planner }: { planner: Planner }): ReactNode {
  const report = planner.plan?.lock;
  if (!planner.url.lock || !report) return null;
  const { added, dropped } = report;
  return (
    <section aria-label="Lock" className="flex gap-2 rounded-lg bg-accent-wash p-2 text-xs">
      <Lock className="mt-px size-3.5! text-accent" />
      <p className="min-w-0 break-words">
        <strong className="font-semibold">Locked,</strong> so that a swap moves nothing else.{" "}
        {dropped.length > 0 && `Later changes have dropped ${listIds(dropped)}. `}
        {added > 0 && `It has gained ${counted(added, "billboard")}. `}
        <button type="button" className="link underline" onClick={() => unlock(planner)}>
          Unlock
        </button>{" "}
        to choose afresh, without your swaps.
      </p>
    </section>
  );
}
