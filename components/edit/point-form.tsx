import { type ReactNode, useState } from "react";
import type { Dataset } from "@/lib/dataset";
import {
  type AmountField,
  FIELDS,
  FIELDS_BY_KIND,
  type Field,
  type FieldValues,
  isAmountField,
  isOfferField,
  mapFields,
} from "@/lib/fields";
import type { LatLon } from "@/lib/geo/bounds";
import { ROLE_LABELS } from "@/lib/import-options";
import type { Point } from "@/lib/point";
import { Refusal } from "@/lib/refusal";
import { parseTypedAmount } from "@/lib/typed-amount";
import { type CallOptions, callOperation } from "../data/call-operation";
import { ChangeForm, type ReadField } from "../ui/change-form";
import { Disclosure } from "../ui/disclosure";
import { Labelled } from "../ui/labelled";
import { AvailabilityFields, readAvailabilityFields } from "./availability-fields";

interface PointFormProps {
  dataset: Dataset;
  /** Both are absent for a new point. */
  rowKey: number | undefined;
  old: Point | undefined;
  at: LatLon;
  onDone(at: LatLon, key: number): void;
  onCancel(): void;
}

export function PointForm({ dataset, rowKey, old, at, onDone, onCancel }: PointFormProps): ReactNode {
  const { kind, id, version, currency, sourceColumns } = dataset;
  // A column that fed a field is edited through that field.
  const extraColumns = dataset.extraColumns.filter((header) => !sourceColumns?.includes(header));
  const fields = FIELDS_BY_KIND[kind];
  const offers = fields.filter(isOfferField);
  const [showsOffer, setShowsOffer] = useState(dataset.offerFields.length > 0);

  async function save(options: CallOptions, field: ReadField): Promise<LatLon & { key: number }> {
    const amount = (key: AmountField): number | null => {
      const text = field(key).trim();
      // A stored 12.345 that was left alone is not asked about.
      if (text === String(old?.[key] ?? "")) return old?.[key] ?? null;
      const typed = text ? parseTypedAmount(text) : null;
      if (typed !== undefined) return typed;
      throw new Refusal(
        `The ${FIELDS[key].label.toLowerCase()} must be an amount, such as 2,500, or blank for unknown.`,
      );
    };
    const text = (key: Field): string =>
      FIELDS[key].type === "dates" ? readAvailabilityFields(field, key) : field(key);
    const position = { lat: Number(field("lat")), lon: Number(field("lon")) };
    // A change keeps the columns that it does not name, so a cleared one is sent as "".
    const extra = extraColumns
      .map((header, index) => [header, field(`extra ${index}`).trim()])
      .filter(([, value]) => value || old);
    const point = {
      ...(mapFields(fields, (key) => (isAmountField(key) ? amount(key) : text(key))) as FieldValues),
      ...position,
      extra: Object.fromEntries(extra),
    };
    const input = { kind, name: id, version, point };
    const { key } = await (rowKey === undefined
      ? callOperation("addPoint", input, options)
      : callOperation("changePoint", { ...input, key: rowKey }, options));
    return { ...position, key };
  }

  function showField(key: Field): ReactNode {
    const { label, formLabel = label, type, isMoney } = FIELDS[key];
    if (type === "dates") return <AvailabilityFields key={key} name={key} stored={String(old?.[key] ?? "")} />;
    return (
      <Labelled key={key} label={isMoney ? `${formLabel} ${currency}` : formLabel}>
        <input
          name={key}
          required={key === "id"}
          inputMode={type === "amount" ? "decimal" : "text"}
          placeholder={type === "amount" ? "Unknown" : ""}
          className="field h-7"
          defaultValue={old?.[key] ?? ""}
        />
      </Labelled>
    );
  }

  return (
    <ChangeForm submit="Save" send={save} onCancel={onCancel} onDone={({ key, ...saved }) => onDone(saved, key)}>
      <div className="space-y-1.5 py-0.5 text-xs">
        <p className="text-muted">Drag the marker or click the map to move it.</p>
        {(["lat", "lon"] as const).map((axis) => (
          <Labelled key={`${axis} ${at[axis]}`} label={ROLE_LABELS[axis]}>
            <input name={axis} type="number" step="any" required className="field h-7" defaultValue={at[axis]} />
          </Labelled>
        ))}
        {fields.filter((key) => !isOfferField(key)).map(showField)}
        {offers.length > 0 && (
          <Disclosure isOpen={showsOffer} onChange={setShowsOffer}>
            Dates, set-up cost and other details
          </Disclosure>
        )}
        <div hidden={!showsOffer} className="space-y-1.5">
          {offers.map(showField)}
        </div>
        {extraColumns.map((header, index) => (
          <Labelled key={header} label={header}>
            <textarea
              name={`extra ${index}`}
              className="field h-7 resize-none py-1"
              defaultValue={old && Object.hasOwn(old.extra, header) ? old.extra[header] : ""}
            />
          </Labelled>
        ))}
      </div>
    </ChangeForm>
  );
}
