import { Handshake } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Dataset } from "@/lib/dataset";
import { counted, formatMoney } from "@/lib/format";
import { type Period, periodSchema } from "@/lib/period";
import { Refusal } from "@/lib/refusal";
import { getCycle, type Terms } from "@/lib/terms";
import { parseTypedAmount } from "@/lib/typed-amount";
import { type CallOptions, callOperation } from "../data/call-operation";
import { useOperation } from "../data/use-operation";
import { ChangeForm, type ReadField } from "../ui/change-form";
import { FailureNotice } from "../ui/failure-notice";
import { Labelled } from "../ui/labelled";
import { Modal } from "../ui/modal";
import { describePeriod } from "./describe-period";

const CYCLES: Period[] = ["day", "week", "2weeks", "4weeks", "month"];

/** How a vendor sells, where its grid does not say. Nothing, for places. */
export function TermsButton({ dataset }: { dataset: Dataset }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  if (dataset.kind !== "billboards") return null;
  return (
    <>
      <button type="button" className="button" onClick={() => setOpen(true)}>
        <Handshake /> Terms
      </button>
      {isOpen && <TermsDialog dataset={dataset} onClose={() => setOpen(false)} />}
    </>
  );
}

function TermsDialog({ dataset, onClose }: { dataset: Dataset; onClose(): void }): ReactNode {
  // Only what the user changes from these is sent, so that it undoes nobody else's change.
  const [opened] = useState(dataset);
  const { id, name, currency, terms: { wholeCycles = false, setupByFormat = [] } = {} } = opened;
  const cycle = getCycle(opened);
  const counts = useOperation("datasetFormats", { billboards: id }, { gcTime: 0 });
  // Formats are matched in any letter case, and "" stands for all the others.
  const toKey = (format: string): string => format.trim().toLowerCase();
  const costs = new Map(setupByFormat.toReversed().map(({ format, cost }) => [toKey(format), cost]));
  const named = [...setupByFormat.map(({ format }) => format), ...(counts.data ?? []).map(({ value }) => value)];
  const formats = [...new Map(named.filter(Boolean).map((format) => [toKey(format), format])).values(), ""];
  const label = (format: string): string => format || (formats.length > 1 ? "Any other format" : "Every billboard");

  async function save(options: CallOptions, field: ReadField): Promise<void> {
    const typed = formats.flatMap((format) => {
      const text = field(`setup ${toKey(format)}`).trim();
      const cost = text ? parseTypedAmount(text) : null;
      if (cost === undefined) throw new Refusal(`${label(format)}: type an amount, such as 950, or leave it blank.`);
      return cost === null ? [] : [{ format, cost }];
    });
    const isSameSetup =
      typed.length === costs.size && typed.every(({ format, cost }) => costs.get(toKey(format)) === cost);
    const terms: Terms = {
      ...(field("cycle") !== cycle && { cycle: periodSchema.parse(field("cycle")) }),
      ...(!!field("whole") !== wholeCycles && { wholeCycles: !wholeCycles }),
      ...(!isSameSetup && { setupByFormat: typed }),
    };
    if (Object.keys(terms).length > 0)
      await callOperation("changeDataset", { kind: "billboards", name: id, terms }, options);
  }

  return (
    <Modal title={`Terms of ${name}`} onClose={onClose}>
      <ChangeForm submit="Save" send={save} onDone={onClose} onCancel={onClose}>
        <Labelled label="Its cycle">
          <select name="cycle" className="field" defaultValue={cycle}>
            {[...new Set([...CYCLES, cycle])].map((each) => (
              <option key={each} value={each}>
                {describePeriod(each)}
              </option>
            ))}
          </select>
        </Labelled>
        <label className="flex cursor-pointer gap-2">
          <input name="whole" type="checkbox" className="mt-0.5 self-start" defaultChecked={wholeCycles} />
          <span>
            Sold in whole cycles{" "}
            <span className="block text-xs text-muted">A flight is rounded up: 6 weeks of a 4-week cycle cost 8.</span>
          </span>
        </label>
        <fieldset className="inset" aria-busy={counts.isPending}>
          <legend className="px-1 font-medium">Set-up cost, where the grid states none</legend>
          <FailureNotice error={counts.error} className="text-xs" />
          {formats.map((format) => {
            const cost = costs.get(toKey(format));
            const count = format && counts.data?.find(({ value }) => toKey(value) === toKey(format))?.count;
            return (
              <label key={toKey(format)} className="grid grid-cols-[minmax(0,1fr)_6rem] items-center gap-2">
                <span className="break-words">
                  {label(format)} {!!count && <span className="text-xs text-muted">{counted(count, "billboard")}</span>}
                </span>
                <input
                  name={`setup ${toKey(format)}`}
                  autoComplete="off"
                  className="field h-7 text-right"
                  defaultValue={cost === undefined ? "" : formatMoney(cost, currency)}
                />
              </label>
            );
          })}
        </fieldset>
      </ChangeForm>
    </Modal>
  );
}
