import { Pencil, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { getNoun } from "@/lib/dataset";
import { callOperation } from "../data/call-operation";
import { ChangeForm } from "../ui/change-form";
import { Modal } from "../ui/modal";
import type { Draft, Editor } from "./use-editor";

/** Edit and remove, for the card of a stored row. */
export function PointTools({
  editor,
  row,
  id,
  onRemoved,
}: {
  editor: Editor;
  row: Required<Draft>;
  id: string;
  onRemoved(): void;
}): ReactNode {
  const [isConfirming, setIsConfirming] = useState(false);
  const { kind, id: datasetId, name, version } = row.dataset;
  const close = (): void => setIsConfirming(false);
  return (
    <>
      <button
        type="button"
        className="icon-button"
        aria-label="Edit or move"
        title="Edit or move"
        onClick={() => editor.open(row)}
      >
        <Pencil />
      </button>
      <button
        type="button"
        className="icon-button"
        aria-label="Remove"
        title="Remove"
        onClick={() => setIsConfirming(true)}
      >
        <Trash2 />
      </button>
      {isConfirming && (
        <Modal title={`Remove this ${getNoun(row.dataset)}?`} onClose={close}>
          <ChangeForm
            submit="Remove"
            send={(options) => callOperation("removePoint", { kind, name: datasetId, version, key: row.key }, options)}
            onDone={onRemoved}
            onCancel={close}
          >
            <p className="break-words">
              {id} will be taken out of “{name}” for everyone.
            </p>
          </ChangeForm>
        </Modal>
      )}
    </>
  );
}
