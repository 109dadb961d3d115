import type { ReactNode } from "react";
import type { Dataset } from "@/lib/dataset";
import type { RadiusCellFault } from "@/lib/radius-cell-fault";
import { callOperation } from "../data/call-operation";
import { ChangeForm } from "../ui/change-form";
import { Labelled } from "../ui/labelled";
import { Modal } from "../ui/modal";

interface RadiusCellFormProps {
  placeSet: Dataset;
  fault: RadiusCellFault;
  onClose(): void;
}

/** Corrects one cell of a radius column. A refused search has no map on which to pick its place. */
export function RadiusCellForm({ placeSet, fault: { header, id, cell }, onClose }: RadiusCellFormProps): ReactNode {
  const ref = { kind: placeSet.kind, name: placeSet.id, version: placeSet.version, id };
  return (
    <Modal title={`The radius of ${id}`} onClose={onClose}>
      <ChangeForm
        submit="Save"
        send={(options, field) =>
          callOperation("changePoint", { ...ref, point: { extra: { [header]: field("cell").trim() } } }, options)
        }
        onDone={onClose}
        onCancel={onClose}
      >
        <Labelled label={header}>
          <input name="cell" className="field" placeholder="Such as 0.5 mi" defaultValue={cell} />
        </Labelled>
        <p className="break-words text-muted">
          This changes “{placeSet.name}” for everyone. With a blank, the place takes a rule's radius or the search's.
        </p>
      </ChangeForm>
    </Modal>
  );
}
