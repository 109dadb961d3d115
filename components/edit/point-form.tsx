import { type ChangeEvent, type ReactNode, useState } from "react";
import type { Dataset } from "@/lib/dataset";
import { FIELDS, FIELDS_BY_KIND, type Field, isOfferField, OFFER_FIELDS } from "@/lib/fields";
import type { LatLon } from "@/lib/geo/bounds";
import { ROLE_LABELS } from "@/lib/import-options";
import type { Point } from "@/lib/point";
import { type CallOptions, callOperation } from "../data/call-operation";
import { ChangeForm, type ReadField } from "../ui/change-form";
import { Disclosure } from "../ui/disclosure";
import { AvailabilityFields } from "./availability-fields";
import { listEditedColumns, readPoint } from "./read-point";
import { nameExtra, useSearchHints } from "./use-search-hints";

interface PointFormProps {
  dataset: Dataset;
  /** Both are absent for a new point. */
  rowKey: number | undefined;
  old: Point | undefined;
  at: LatLon;
  onDone(at: LatLon, key: number): void;
  onCancel(): void;
}

interface BoxProps {
  name: string;
  value: string;
  onChange(event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>): void;
}

const PAIRS = "grid grid-cols-2 gap-x-2 gap-y-1.5";

/** What is typed outlasts a change of `dataset`, so a new point can become a place and then a billboard again. */
export function PointForm({ dataset, rowKey, old, at, onDone, onCancel }: PointFormProps): ReactNode {
  const { kind, id, version, currency } = dataset;
  const { prefilled, note } = useSearchHints(dataset);
  const [typed, setTyped] = useState<Record<string, string>>({});
  const [opensOffer, setOpensOffer] = useState<boolean>();
  const showsOffer = opensOffer ?? dataset.offerFields.length > 0;

  async function save(options: CallOptions, field: ReadField): Promise<LatLon & { key: number }> {
    const point = readPoint(field, dataset, old);
    const input = { kind, name: id, version, point };
    const { key } = await (rowKey === undefined
      ? callOperation("addPoint", input, options)
      : callOperation("changePoint", { ...input, key: rowKey }, options));
    return { lat: point.lat, lon: point.lon, key };
  }

  const bind = (name: string, stored: string | number | null | undefined): BoxProps => ({
    name,
    value: typed[name] ?? String((old ? stored : prefilled[name]) ?? ""),
    onChange: ({ target }) => setTyped({ ...typed, [name]: target.value }),
  });

  function showField(key: Field): ReactNode {
    const { label, formLabel = label, type, isMoney } = FIELDS[key];
    if (type === "dates") return null;
    return (
      <Box key={key} label={isMoney ? `${formLabel} ${currency}` : formLabel}>
        <input
          {...bind(key, old?.[key])}
          required={key === "id"}
          autoComplete="off"
          inputMode={type === "amount" ? "decimal" : "text"}
          placeholder={type === "amount" ? "Unknown" : ""}
          className="field h-7"
        />
      </Box>
    );
  }

  return (
    <ChangeForm submit="Save" send={save} onCancel={onCancel} onDone={({ key, ...saved }) => onDone(saved, key)}>
      {/* The margin keeps a box that takes the focus clear of Save and its refusal. */}
      <div className="space-y-1.5 text-xs **:scroll-mb-28">
        {!old && note && <p className="rounded-md bg-sunken px-2 py-1 break-words text-muted">{note}</p>}
        <div className={PAIRS}>{FIELDS_BY_KIND[kind].filter((key) => !isOfferField(key)).map(showField)}</div>
        <div className={PAIRS}>
          {(["lat", "lon"] as const).map((axis) => (
            <Box key={`${axis} ${at[axis]}`} label={ROLE_LABELS[axis]}>
              <input name={axis} type="number" step="any" required className="field h-7" defaultValue={at[axis]} />
            </Box>
          ))}
        </div>
        <p className="text-muted">Drag the marker or click the map to move it.</p>
        <div hidden={kind !== "billboards"} className="space-y-1.5">
          <Disclosure isOpen={showsOffer} onChange={setOpensOffer}>
            Dates, set-up cost and other details
          </Disclosure>
          <div hidden={!showsOffer} className="space-y-1.5">
            <AvailabilityFields name="availability" stored={old?.availability ?? ""} />
            <div className={PAIRS}>{OFFER_FIELDS.map(showField)}</div>
          </div>
        </div>
        <div className={PAIRS}>
          {listEditedColumns(dataset).map((header) => (
            <Box key={nameExtra(header)} label={header}>
              <textarea
                {...bind(nameExtra(header), old && Object.hasOwn(old.extra, header) ? old.extra[header] : "")}
                className="field h-7 resize-none py-1"
              />
            </Box>
          ))}
        </div>
      </div>
    </ChangeForm>
  );
}

/** A control below its label, so that two fit side by side. */
function Box({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is in `children`
    <label className="flex min-w-0 flex-col gap-0.5">
      <span className="truncate text-muted" title={label}>
        {label}
      </span>
      {children}
    </label>
  );
}
