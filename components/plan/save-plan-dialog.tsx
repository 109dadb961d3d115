import type { ReactNode } from "react";
import { savePlanAction } from "@/app/actions/change-plans";
import type { PlanRef, PlanSource } from "@/lib/plan";
import { ActionForm } from "../ui/action-form";
import { Labelled } from "../ui/labelled";
import { Modal } from "../ui/modal";

interface SavePlanDialogProps {
  title: string;
  name: string;
  source: PlanSource;
  /** The revision to save over. With `mayFork`, the user can choose a new plan instead. */
  over?: PlanRef | undefined;
  mayFork?: boolean;
  onSaved?(ref: PlanRef): void;
  onClose(): void;
}

export function SavePlanDialog({
  title,
  name,
  source,
  over,
  mayFork,
  onSaved,
  onClose,
}: SavePlanDialogProps): ReactNode {
  return (
    <Modal title={title} onClose={onClose}>
      <ActionForm
        outdates="plans"
        submit="Save"
        action={(field) => savePlanAction({ name: field("name"), source, over: field("fork") ? undefined : over })}
        onCancel={onClose}
        onDone={(ref) => {
          onSaved?.(ref);
          onClose();
        }}
      >
        <Labelled label="Name">
          <input name="name" className="field" required maxLength={100} defaultValue={name} />
        </Labelled>
        {over && mayFork && (
          <label className="flex items-center gap-2">
            <input type="checkbox" name="fork" /> Save as a new plan
          </label>
        )}
      </ActionForm>
    </Modal>
  );
}
