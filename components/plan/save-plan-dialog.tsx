import type { ReactNode } from "react";
import { useState } from "react";
import { planLink } from "@/lib/map-link";
import type { PlanSource } from "@/lib/plan";
import { Refusal } from "@/lib/refusal";
import { isOnlyRenamedSince, type ListedRevision, type PlanRef, type SavedPlan } from "@/lib/saved-plan";
import { type CallOptions, callOperation } from "../data/call-operation";
import { isRefusedAs } from "../data/failures";
import { ChangeForm } from "../ui/change-form";
import { Labelled } from "../ui/labelled";
import { Modal } from "../ui/modal";
import { describeSaved } from "./plan-figures";

/** A saved plan that the user may replace, in place of making a new one. */
export interface Replaceable {
  plan: SavedPlan;
  isDefault: boolean;
  /** What is to be saved revises it. */
  isRevision: boolean;
}

interface SavePlanDialogProps {
  title: string;
  name: string;
  source: PlanSource;
  replaceable?: Replaceable | undefined;
  onSaved?(ref: PlanRef): void;
  /** The draft is gone from the server, so nothing was saved. */
  onExpired?(): void;
  onClose(): void;
}

/** None, once the plan is deleted. */
const readRevisions = (id: string): Promise<ListedRevision[]> =>
  callOperation("planRevisions", { id }).then(
    ({ revisions }) => revisions,
    (error) => (isRefusedAs(error, "not-found") ? [] : Promise.reject(error)),
  );

export function SavePlanDialog({
  title,
  name,
  source,
  replaceable,
  onSaved,
  onExpired,
  onClose,
}: SavePlanDialogProps): ReactNode {
  const [offered, setOffered] = useState(replaceable?.plan);
  const [replaced, setReplaced] = useState(replaceable?.isDefault ? offered : undefined);
  const isRevision = replaceable?.isRevision && offered === replaceable.plan;
  const [typed, setTyped] = useState<string>();

  async function save(options: CallOptions, name: string, over: SavedPlan | undefined): Promise<PlanRef> {
    try {
      const ref = over && { id: over.id, revision: over.revision };
      return await callOperation("savePlan", { name, source, over: ref }, options);
    } catch (error) {
      if (isRefusedAs(error, "stale")) onExpired?.();
      if (!over || !isRefusedAs(error, "conflict", "not-found")) throw error;
      const revisions = await readRevisions(over.id);
      const [newest] = revisions;
      if (!newest || !isOnlyRenamedSince(revisions, over.revision)) throw offerNewest(over, newest);
      if (newest.revision === over.revision) throw error;
      // Nobody's work is lost, and the new name stays unless another was typed here.
      return save(options, name === over.name ? newest.name : name, newest);
    }
  }

  /** Someone has saved over the plan or deleted it. The user chooses again, and replacing is no longer suggested. */
  function offerNewest({ name }: SavedPlan, newest: SavedPlan | undefined): Refusal {
    setOffered(newest);
    setReplaced(undefined);
    setTyped((text) => text ?? name);
    return new Refusal(
      newest
        ? `Nothing was saved, as someone has saved revision ${newest.revision} meanwhile. Save yours as a new plan, or replace theirs.`
        : `Nothing was saved, as someone has deleted “${name}”. Save yours as a new plan.`,
    );
  }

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
      <ChangeForm
        submit={replaced && !isRevision ? "Replace" : "Save"}
        send={(options, field) => save(options, field("name"), replaced)}
        onCancel={onClose}
        onDone={(ref) => {
          onSaved?.(ref);
          onClose();
        }}
      >
        {offered && (
          <fieldset aria-label="Save as" className="min-w-0 space-y-2">
            {choice(undefined, "Save as a new plan", `“${offered.name}” stays as it is.`)}
            {choice(
              offered,
              isRevision
                ? `Save as revision ${offered.revision + 1} of “${offered.name}”`
                : `Replace “${offered.name}”`,
              `${describeSaved(offered)}. That can still be opened as revision ${offered.revision}.`,
            )}
            {offered !== replaceable?.plan && (
              <a className="link underline" href={planLink(offered.request, offered)} target="_blank" rel="noreferrer">
                See revision {offered.revision} in a new tab
              </a>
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
      </ChangeForm>
    </Modal>
  );
}
