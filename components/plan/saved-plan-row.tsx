import { Copy, Pencil, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { deletePlanAction } from "@/app/actions/change-plans";
import { formatDate } from "@/lib/format";
import { planLink } from "@/lib/map-link";
import type { SavedPlan } from "@/lib/plan";
import { truncate } from "@/lib/well-formed";
import { ExportMenu } from "../results/export-menu";
import { ActionForm } from "../ui/action-form";
import { Modal } from "../ui/modal";
import { PlanChanges } from "./plan-changes";
import { figureTexts } from "./plan-figures";
import { RevisionList } from "./revision-list";
import { SavePlanDialog } from "./save-plan-dialog";

export function SavedPlanRow({
  saved,
  isCompared,
  onCompare,
}: {
  saved: SavedPlan;
  isCompared: boolean;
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
        <div className="min-w-48 flex-1">
          <h3 className="text-sm break-words">
            <a className="link font-semibold" href={planLink(request, saved)}>
              {name}
            </a>
          </h3>
          <p className="text-muted">
            {[
              ...figureTexts(figures).map(([label, value]) => `${label} ${value}`),
              figures.synthetic && "synthetic",
              formatDate(saved.savedAt),
            ]
              .filter(Boolean)
              .join(" · ")}
          </p>
        </div>
        <ExportMenu source={{ plan: { saved: id, revision } }} />
        {tool("Rename", <Pencil />)}
        {tool("Duplicate", <Copy />)}
        {tool("Delete", <Trash2 className="text-bad" />)}
      </div>
      <RevisionList latest={saved} />
      <PlanChanges saved={saved} />
      {dialog === "Rename" && (
        <SavePlanDialog
          title={`Rename ${name}`}
          name={name}
          source={{ saved: id, revision }}
          over={{ id, revision }}
          onClose={close}
        />
      )}
      {dialog === "Duplicate" && (
        <SavePlanDialog
          title={`Duplicate ${name}`}
          name={`${truncate(name, 95)} copy`}
          source={{ saved: id, revision }}
          onClose={close}
        />
      )}
      {dialog === "Delete" && (
        <Modal title={`Delete ${name}?`} onClose={close}>
          <ActionForm
            outdates="plans"
            submit="Delete"
            action={() => deletePlanAction({ id, revision })}
            onDone={close}
            onCancel={close}
          >
            <p>It will be gone for everyone. This cannot be undone.</p>
          </ActionForm>
        </Modal>
      )}
    </li>
  );
}
