import type { ReactNode } from "react";
import type { Dataset } from "@/lib/dataset";
import type { LatLon } from "@/lib/geo/bounds";
import { FIELDS } from "@/lib/import-options";
import type { Point } from "@/lib/point";
import { Refusal } from "@/lib/refusal";
import { parseTypedAmount } from "@/lib/typed-amount";
import { type CallOptions, callOperation } from "../data/call-operation";
import { FIELD_LABELS } from "../datasets/field-labels";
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

const TEXT_FIELDS = ["id", "name", "brand", "category", "format", "vendor", "market"] as const;

export function PointForm({ dataset, rowKey, old, at, onDone, onCancel }: PointFormProps): ReactNode {
  const { kind, id, version, currency, extraColumns } = dataset;
  const amountLabels = { reach: "Weekly reach", cost: `4-week cost ${currency}` };

  async function save(options: CallOptions, field: ReadField): Promise<LatLon & { key: number }> {
    const amount = (key: "reach" | "cost"): number | null => {
      const text = field(key).trim();
      // A stored 12.345 that was left alone is not asked about.
      if (text === String(old?.[key] ?? "")) return old?.[key] ?? null;
      const typed = text ? parseTypedAmount(text) : null;
      if (typed === undefined) throw new Refusal(`The ${key} must be an amount, such as 2,500, or blank for unknown.`);
      return typed;
    };
    const position = { lat: Number(field("lat")), lon: Number(field("lon")) };
    // A change keeps the columns that it does not name, so a cleared one is sent as "".
    const extra = extraColumns
      .map((header, index) => [header, field(`extra ${index}`).trim()])
      .filter(([, value]) => value || old);
    const point = {
      ...Object.fromEntries(TEXT_FIELDS.map((key) => [key, field(key)])),
      ...position,
      id: field("id"),
      reach: amount("reach"),
      cost: amount("cost"),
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
          <Labelled key={`${axis} ${at[axis]}`} label={FIELD_LABELS[axis]}>
            <input name={axis} type="number" step="any" required className="field h-7" defaultValue={at[axis]} />
          </Labelled>
        ))}
        {TEXT_FIELDS.filter((key) => FIELDS[kind].includes(key)).map((key) => (
          <Labelled key={key} label={FIELD_LABELS[key]}>
            <input name={key} required={key === "id"} className="field h-7" defaultValue={old?.[key]} />
          </Labelled>
        ))}
        {kind === "billboards" &&
          (["reach", "cost"] as const).map((key) => (
            <Labelled key={key} label={amountLabels[key]}>
              <input
                name={key}
                inputMode="decimal"
                placeholder="Unknown"
                className="field h-7"
                defaultValue={old?.[key] ?? ""}
              />
            </Labelled>
          ))}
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
