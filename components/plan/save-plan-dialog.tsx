import type { ReactNode } from "react";
import { useState } from "react";
import type { PlanRef, PlanSource, SavedPlan } from "@/lib/plan";
import { fetchJson } from "../data/fetch-json";
import { ActionForm } from "../ui/action-form";
import { Labelled } from "../ui/labelled";
import { Modal } from "../ui/modal";
import { describeSaved } from "./plan-figures";

/** A saved plan that the user may replace, in place of making a new one. */
export interface Replaceable {
  plan: SavedPlan;
  isDefault: boolean;
}

interface SavePlanDialogProps {
  title: string;
  name: string;
  source: PlanSource;
  /** The revision that a rename saves over. */
  over?: PlanRef;
  replaceable?: Replaceable | undefined;
  onSaved?(ref: PlanRef): void;
  onClose(): void;
}

export function SavePlanDialog({
  title,
  name,
  source,
  over,
  replaceable,
  onSaved,
  onClose,
}: SavePlanDialogProps): ReactNode {
  const [replaced, setReplaced] = useState(replaceable?.isDefault ? replaceable.plan : undefined);
  const [typed, setTyped] = useState<string>();
  const target = replaced ? { id: replaced.id, revision: replaced.revision } : over;
  const choice = (plan: SavedPlan | undefined, label: string, note: string): ReactNode => (
    <label className="flex cursor-pointer gap-2 rounded-lg border border-line p-2.5 has-checked:border-accent has-checked:bg-accent-wash">
      <input
        type="radio"
        name="target"
        className="mt-0.5 self-start"
        checked={replaced === plan}
        onChange={() => setReplaced(plan)}
      />
      <span className="min-w-0 break-words">
        <span className="block font-medium">{label}</span> <span className="text-xs text-muted">{note}</span>
      </span>
    </label>
  );
  return (
    <Modal title={title} onClose={onClose}>
      <ActionForm
        outdates="plans"
        submit={replaced ? "Replace" : "Save"}
        action={async (field) => ({
          value: await fetchJson<PlanRef>("/api/plans", { name: field("name"), source, over: target }),
        })}
        onCancel={onClose}
        onDone={(ref) => {
          onSaved?.(ref);
          onClose();
        }}
      >
        {replaceable && (
          <fieldset aria-label="Save as" className="min-w-0 space-y-2">
            {choice(undefined, "Save as a new plan", `“${replaceable.plan.name}” stays as it is.`)}
            {choice(
              replaceable.plan,
              `Replace “${replaceable.plan.name}”`,
              `${describeSaved(replaceable.plan)}. That can still be opened as revision ${replaceable.plan.revision}.`,
            )}
          </fieldset>
        )}
        <Labelled label="Name">
          <input
            name="name"
            className="field"
            required
            maxLength={100}
            value={typed ?? replaced?.name ?? name}
            onChange={({ target }) => setTyped(target.value)}
          />
        </Labelled>
      </ActionForm>
    </Modal>
  );
}
