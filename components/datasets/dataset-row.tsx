import { Download, FileUp, Pencil, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { changeDatasetAction, deleteDatasetAction } from "@/app/actions/change-data";
import { type Dataset, nounOf } from "@/lib/dataset";
import { counted, formatDate } from "@/lib/format";
import { ActionForm } from "../ui/action-form";
import { Labelled } from "../ui/labelled";
import { Modal } from "../ui/modal";
import { CurrencySelect } from "./currency-select";
import { downloadLink } from "./dataset-links";
import { useChooseFile } from "./importer";

export function DatasetRow({ dataset }: { dataset: Dataset }): ReactNode {
  const { kind, name, rows, rejected, revision, synthetic, currency, source } = dataset;
  const chooseFile = useChooseFile();
  const [dialog, setDialog] = useState<"rename" | "delete">();
  const close = (): void => setDialog(undefined);
  const form = { outdates: "datasets", onDone: close, onCancel: close };
  const size = counted(rows, nounOf(dataset));
  const facts = [
    size,
    currency,
    synthetic ? "synthetic demo data" : source,
    revision > 0 && counted(revision, "edit"),
    formatDate(dataset.publishedAt),
  ];
  return (
    <li className="flex flex-wrap items-center gap-x-1 gap-y-2 border-t border-line px-4 py-3">
      <div className="min-w-48 flex-1">
        <h3 className="text-sm font-semibold break-words">{name}</h3>
        <p className="break-words text-muted">
          {facts.filter(Boolean).join(" · ")}{" "}
          {rejected > 0 && (
            <a className="link underline" href={downloadLink("rejects", dataset)} download>
              {counted(rejected, "rejected row")}
            </a>
          )}
        </p>
      </div>
      <button type="button" className="button" onClick={() => setDialog("rename")}>
        <Pencil /> Rename
      </button>
      <button type="button" className="button" onClick={() => chooseFile({ kind, name })}>
        <FileUp /> Replace
      </button>
      <a className="button" href={downloadLink("rows", dataset)} download>
        <Download /> CSV
      </a>
      <button type="button" className="button text-bad" aria-label="Delete" onClick={() => setDialog("delete")}>
        <Trash2 />
      </button>
      {dialog === "rename" && (
        <Modal title={`Rename ${name}`} onClose={close}>
          <ActionForm
            {...form}
            submit="Save"
            action={(field) => changeDatasetAction({ kind, name, newName: field("name"), currency: field("currency") })}
          >
            <Labelled label="Name">
              <input name="name" className="field" required maxLength={100} defaultValue={name} />
            </Labelled>
            {kind === "billboards" && (
              <Labelled label="Costs are in">
                <CurrencySelect name="currency" defaultValue={currency} />
              </Labelled>
            )}
          </ActionForm>
        </Modal>
      )}
      {dialog === "delete" && (
        <Modal title={`Delete ${name}?`} onClose={close}>
          <ActionForm {...form} submit="Delete" action={() => deleteDatasetAction({ kind, name })}>
            <p>Its {size} will be gone for everyone. This cannot be undone.</p>
          </ActionForm>
        </Modal>
      )}
    </li>
  );
}
