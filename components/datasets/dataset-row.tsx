import { Columns3, Download, FileUp, MapPinned, Pencil, RefreshCw, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type Dataset, getNoun } from "@/lib/dataset";
import { counted, formatStamp } from "@/lib/format";
import { type CallOptions, callOperation } from "../data/call-operation";
import { useOperation } from "../data/use-operation";
import { ChangeForm, type ReadField } from "../ui/change-form";
import { DataCredit } from "../ui/data-credit";
import { DeleteDialog } from "../ui/delete-dialog";
import { Labelled } from "../ui/labelled";
import { Modal } from "../ui/modal";
import { CurrencySelect } from "./currency-select";
import { downloadLink } from "./dataset-links";
import { useImporter } from "./importer-context";
import { TermsButton } from "./terms-button";

export function DatasetRow({ dataset }: { dataset: Dataset }): ReactNode {
  const { kind, name, rows, rejected, revision, synthetic, currency, source, overture, addresses, lastEdit } = dataset;
  const { chooseFiles, imports, openOverture, reviewAddresses } = useImporter();
  const [dialog, setDialog] = useState<"rename" | "delete">();
  const close = (): void => setDialog(undefined);
  const facts = [
    counted(rows, getNoun(dataset)),
    currency,
    synthetic ? "synthetic demo data" : source,
    formatStamp(dataset.publishedAt, dataset.publishedBy),
    revision > 0 && counted(revision, "edit") + (lastEdit ? `, the last ${formatStamp(lastEdit.at, lastEdit.by)}` : ""),
  ];
  return (
    <li className="flex flex-wrap items-center gap-x-1 gap-y-2 border-t border-line px-4 py-3">
      <div className="min-w-48 flex-1 max-sm:basis-full">
        <h3 className="text-sm font-semibold break-words">{name}</h3>
        <p className="break-words text-muted">
          {facts.filter(Boolean).join(" · ")}{" "}
          {rejected > 0 && (
            <a className="link underline" href={downloadLink("rejects", dataset)} download>
              {counted(rejected, "rejected row")}
            </a>
          )}
        </p>
        <DataCredit credit={dataset.credit} />
      </div>
      {addresses && addresses.inexact + addresses.unplaced + addresses.placed > 0 && (
        <button
          type="button"
          className={`button ${addresses.inexact + addresses.unplaced > 0 ? "text-warn" : ""}`}
          onClick={() => reviewAddresses(dataset.id)}
        >
          <MapPinned /> Addresses
        </button>
      )}
      {overture && (
        <button type="button" className="button" onClick={() => openOverture({ ...overture, name })}>
          <RefreshCw /> Update
        </button>
      )}
      <button type="button" className="button" onClick={() => setDialog("rename")}>
        <Pencil /> Rename
      </button>
      {!synthetic && (
        <button type="button" className="button" onClick={() => imports.addDataset(dataset)}>
          <Columns3 /> Columns
        </button>
      )}
      <TermsButton dataset={dataset} />
      <button type="button" className="button" onClick={() => chooseFiles({ kind, name })}>
        <FileUp /> Replace
      </button>
      <a className="button" href={downloadLink("rows", dataset)} download>
        <Download /> CSV
      </a>
      <button type="button" className="button text-bad" aria-label="Delete" onClick={() => setDialog("delete")}>
        <Trash2 />
      </button>
      {dialog === "rename" && <RenameDataset dataset={dataset} onClose={close} />}
      {dialog === "delete" && <DeleteDataset dataset={dataset} onClose={close} />}
    </li>
  );
}

interface DialogProps {
  dataset: Dataset;
  onClose(): void;
}

function RenameDataset({ dataset, onClose }: DialogProps): ReactNode {
  // Only what the user changes from these is sent, so that it undoes nobody else's change.
  const [{ kind, id, name, currency }] = useState(dataset);
  async function save(options: CallOptions, field: ReadField): Promise<void> {
    const changes = {
      ...(field("name") !== name && { newName: field("name") }),
      ...(kind === "billboards" && field("currency") !== currency && { currency: field("currency") }),
    };
    if (Object.keys(changes).length > 0) await callOperation("changeDataset", { kind, name: id, ...changes }, options);
  }
  return (
    <Modal title={`Rename ${name}`} onClose={onClose}>
      <ChangeForm submit="Save" send={save} onDone={onClose} onCancel={onClose}>
        <Labelled label="Name">
          <input name="name" className="field" required maxLength={100} defaultValue={name} />
        </Labelled>
        {kind === "billboards" && (
          <Labelled label="Costs are in">
            <CurrencySelect name="currency" defaultValue={currency} />
          </Labelled>
        )}
      </ChangeForm>
    </Modal>
  );
}

function DeleteDataset({ dataset, onClose }: DialogProps): ReactNode {
  const ref = { kind: dataset.kind, name: dataset.id };
  return (
    <DeleteDialog
      name={dataset.name}
      loss={`Its ${counted(dataset.rows, getNoun(dataset))}`}
      dependents={useOperation("datasetDependents", ref, { gcTime: 0 })}
      send={(options) => callOperation("deleteDataset", ref, options)}
      onClose={onClose}
    />
  );
}
