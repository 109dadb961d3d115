import type { ReactNode } from "react";
import type { Dataset } from "@/lib/dataset";
import { type AmountField, FIELDS, FIELDS_BY_KIND, type FieldValues, isAmountField, mapFields } from "@/lib/fields";
import type { LatLon } from "@/lib/geo/bounds";
import { ROLE_LABELS } from "@/lib/import-options";
import type { Point } from "@/lib/point";
import { Refusal } from "@/lib/refusal";
import { parseTypedAmount } from "@/lib/typed-amount";
import { type CallOptions, callOperation } from "../data/call-operation";
import { ChangeForm, type ReadField } from "../ui/change-form";
import { Labelled } from "../ui/labelled";

interface PointFormProps {
  dataset: Dataset;
  /** Both are absent for a new point. */
  rowKey: number | undefined;
  old: Point | undefined;
  at: LatLon;
  onDone(at: LatLon, key: number): void;
  onCancel(): void;
}

const PLACEHOLDERS = { text: "", amount: "Unknown", dates: "2027-03-01/2027-04-25" };

export function PointForm({ dataset, rowKey, old, at, onDone, onCancel }: PointFormProps): ReactNode {
  const { kind, id, version, currency, extraColumns } = dataset;
  const fields = FIELDS_BY_KIND[kind];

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
    const position = { lat: Number(field("lat")), lon: Number(field("lon")) };
    // A change keeps the columns that it does not name, so a cleared one is sent as "".
    const extra = extraColumns
      .map((header, index) => [header, field(`extra ${index}`).trim()])
      .filter(([, value]) => value || old);
    const point = {
      ...(mapFields(fields, (key) => (isAmountField(key) ? amount(key) : field(key))) as FieldValues),
      ...position,
      extra: Object.fromEntries(extra),
    };
    const input = { kind, name: id, version, point };
    const { key } = await (rowKey === undefined
      ? callOperation("addPoint", input, options)
      : callOperation("changePoint", { ...input, key: rowKey }, options));
    return { ...position, key };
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
        {fields.map((key) => {
          const { label, formLabel = label, type, isMoney } = FIELDS[key];
          return (
            <Labelled key={key} label={isMoney ? `${formLabel} ${currency}` : formLabel}>
              <input
                name={key}
                required={key === "id"}
                inputMode={type === "amount" ? "decimal" : "text"}
                placeholder={PLACEHOLDERS[type]}
                className="field h-7"
                defaultValue={old?.[key] ?? ""}
              />
            </Labelled>
          );
        })}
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
