import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Dependents } from "@/lib/dependents";
import { counted } from "@/lib/format";
import type { CallOptions } from "../data/call-operation";
import { ChangeForm } from "./change-form";
import { Loaded } from "./loaded";
import { Modal } from "./modal";
import { NamedList } from "./named-list";

interface DeleteDialogProps {
  name: string;
  /** Begins the sentence "… will be gone for everyone". */
  loss: string;
  dependents: UseQueryResult<Pick<Dependents, "links"> & Partial<Dependents>>;
  send(options: CallOptions): Promise<unknown>;
  onClose(): void;
}

/** Deletes a dataset or a plan, once it has said what depends on that. */
export function DeleteDialog({ name, loss, dependents, send, onClose }: DeleteDialogProps): ReactNode {
  return (
    <Modal title={`Delete ${name}?`} onClose={onClose}>
      <ChangeForm submit="Delete" isReady={dependents.isSuccess} send={send} onDone={onClose} onCancel={onClose}>
        <p>{loss} will be gone for everyone. This cannot be undone.</p>
        <Loaded query={dependents} waiting="Checking what depends on it…">
          {({ links, plans = [] }) => (
            <>
              {links.length + plans.length === 0 && <p className="text-muted">Nothing else depends on it.</p>}
              <NamedList
                lead={`${counted(links.length, "client link")} will stop working for good:`}
                items={links.map(({ id, label }) => ({ id, name: label }))}
              />
              <NamedList
                lead={`${counted(plans.length, "saved plan")} will still open as saved, but cannot be solved again without it:`}
                items={plans}
              />
            </>
          )}
        </Loaded>
      </ChangeForm>
    </Modal>
  );
}
