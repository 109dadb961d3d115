import { Copy, Pencil, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { formatStamp } from "@/lib/format";
import { planLink } from "@/lib/map-link";
import type { SavedPlan } from "@/lib/saved-plan";
import { truncate } from "@/lib/well-formed";
import { callOperation } from "../data/call-operation";
import { useOperation } from "../data/use-operation";
import { ExportMenu } from "../results/export-menu";
import { PlanReviews } from "../review/plan-reviews";
import { ChangeForm } from "../ui/change-form";
import { DeleteDialog } from "../ui/delete-dialog";
import { Labelled } from "../ui/labelled";
import { Modal } from "../ui/modal";
import { PlanChanges } from "./plan-changes";
import { summariseFigures } from "./plan-figures";
import { RevisionList } from "./revision-list";
import { SavePlanDialog } from "./save-plan-dialog";

export function SavedPlanRow({
  saved,
  isCompared,
  isReviewed,
  onCompare,
}: {
  saved: SavedPlan;
  isCompared: boolean;
  /** One of its links has a review under way. */
  isReviewed: boolean;
  onCompare(): void;
}): ReactNode {
  const { id, revision, name, request, figures } = saved;
  const [dialog, setDialog] = useState<"Rename" | "Duplicate" | "Delete">();
  const close = (): void => setDialog(undefined);
  const tool = (label: typeof dialog, icon: ReactNode): ReactNode => (
    <button type="button" className="button w-8 px-0" aria-label={label} title={label} onClick={() => setDialog(label)}>
      {icon}
    </button>
  );
  return (
    <li className="space-y-2 border-t border-line px-4 py-3">
      <div className="flex flex-wrap items-center gap-x-1 gap-y-2">
        <input
          type="checkbox"
          className="mr-2 size-4"
          aria-label={`Compare ${name}`}
          checked={isCompared}
          onChange={onCompare}
        />
        <div className="min-w-64 flex-1">
          <h3 className="text-sm break-words">
            <a className="link font-semibold" href={planLink(request, saved)}>
              {name}
            </a>
          </h3>
          <p className="flex flex-wrap gap-x-4">
            {summariseFigures(figures).map((figure) => (
              <span key={figure}>{figure} </span>
            ))}
          </p>
          <p className="text-xs text-muted">
            Saved {formatStamp(saved.savedAt, saved.savedBy)}
            {figures.synthetic && " · synthetic"}
          </p>
        </div>
        <ExportMenu source={{ plan: { saved: id, revision } }} />
        {tool("Rename", <Pencil />)}
        {tool("Duplicate", <Copy />)}
        {tool("Delete", <Trash2 className="text-bad" />)}
      </div>
      {isReviewed && <PlanReviews latest={saved} />}
      <RevisionList latest={saved} />
      <PlanChanges saved={saved} />
      {dialog === "Rename" && (
        <Modal title={`Rename ${name}`} onClose={close}>
          <ChangeForm
            submit="Save"
            send={(options, field) => callOperation("renamePlan", { id, name: field("name") }, options)}
            onDone={close}
            onCancel={close}
          >
            <Labelled label="Name">
              <input name="name" className="field" required maxLength={100} defaultValue={name} />
            </Labelled>
          </ChangeForm>
        </Modal>
      )}
      {dialog === "Duplicate" && (
        <SavePlanDialog
          title={`Duplicate ${name}`}
          name={`${truncate(name, 95)} copy`}
          source={{ saved: id, revision }}
          onClose={close}
        />
      )}
      {dialog === "Delete" && <DeletePlan saved={saved} onClose={close} />}
    </li>
  );
}

function DeletePlan({ saved: { id, revision, name }, onClose }: { saved: SavedPlan; onClose(): void }): ReactNode {
  return (
    <DeleteDialog
      name={name}
      loss={revision > 1 ? `The plan and its ${revision} revisions` : "The plan"}
      dependents={useOperation("planDependents", { id }, { gcTime: 0 })}
      send={(options) => callOperation("deletePlan", { id, revision }, options)}
      onClose={onClose}
    />
  );
}
