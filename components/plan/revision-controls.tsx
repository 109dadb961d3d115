import type { ReactNode } from "react";
import { MAX_SENT } from "@/lib/plan-revision";
import { CountBox } from "../ui/number-boxes";
import { Section } from "../ui/section";
import { BanForm } from "./ban-form";
import { IdChips } from "./choice-controls";
import type { BriefProps } from "./use-planner";

/** What the client said of the plan that was sent. Nothing, outside a revision. */
export function RevisionControls({ search, planner }: BriefProps): ReactNode {
  const { url, change } = planner;
  if (!url.from) return null;
  const revision = "saved" in url.from && url.from.revision;
  return (
    <Section title={revision ? `Changes to revision ${revision}` : "Changes to the plan that was sent"}>
      <BanForm planner={planner} question={search.answer?.question} />
      <div className="flex flex-wrap gap-1 text-xs empty:hidden">
        <IdChips planner={planner} list="ban" word="Rejected" />
        <IdChips planner={planner} list="approve" word="Approved" />
      </div>
      <div className="grid grid-cols-[auto_3.25rem_auto] items-center justify-start gap-2 font-medium">
        Add at most
        <CountBox
          label="Most new billboards"
          placeholder={String(planner.plan?.changes?.maxNew ?? "any")}
          least={0}
          most={MAX_SENT}
          value={url["max-new"]}
          onChange={(most) => change({ "max-new": most })}
        />
        new billboards
      </div>
      {url["max-new"] === null && (
        <p className="text-xs text-muted">As many as were lost, or any number on a larger budget.</p>
      )}
    </Section>
  );
}
