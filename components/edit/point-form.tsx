import type { ReactNode } from "react";
import { editPointAction } from "@/app/actions/change-data";
import type { Dataset } from "@/lib/dataset";
import type { LatLon } from "@/lib/geo/bounds";
import { FIELDS } from "@/lib/import-options";
import type { Point } from "@/lib/point";
import { Refusal } from "@/lib/refusal";
import { parseTypedAmount } from "@/lib/typed-amount";
import { FIELD_LABELS } from "../datasets/field-labels";
import { ActionForm } from "../ui/action-form";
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
  const { kind, name, version, currency, extraColumns } = dataset;
  const amountLabels = { reach: "Weekly reach", cost: `4-week cost ${currency}` };

  async function save(field: (name: string) => string): ReturnType<typeof editPointAction> {
    const number = (key: string): number | null => (field(key) === "" ? null : Number(field(key)));
    const amount = (key: "reach" | "cost"): number | null => {
      const text = field(key).trim();
      // A stored 12.345 that was left alone is not asked about.
      if (text === String(old?.[key] ?? "")) return old?.[key] ?? null;
      const typed = text ? parseTypedAmount(text) : null;
      if (typed === undefined) throw new Refusal(`The ${key} must be an amount, such as 2,500, or blank for unknown.`);
      return typed;
    };
    const extra = extraColumns
      .map((header, index) => [header, field(`extra ${index}`).trim()])
      .filter(([, value]) => value);
    const point = {
      ...Object.fromEntries(TEXT_FIELDS.map((key) => [key, field(key)])),
      ...Object.fromEntries(["lat", "lon"].map((key) => [key, number(key)])),
      reach: amount("reach"),
      cost: amount("cost"),
      extra: Object.fromEntries(extra),
    };
    return editPointAction({ kind, name, version, key: rowKey, point });
  }

  return (
    <ActionForm
      outdates="datasets"
      submit="Save"
      onCancel={onCancel}
      action={async (field) => {
        const outcome = await save(field);
        return "value" in outcome
          ? { value: { ...outcome.value, lat: Number(field("lat")), lon: Number(field("lon")) } }
          : outcome;
      }}
      onDone={({ key, ...saved }) => onDone(saved, key)}
    >
      <div className="space-y-1.5 py-0.5 text-xs">
        <p className="text-muted">Drag the pin or click the map to move it.</p>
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
    </ActionForm>
  );
}
