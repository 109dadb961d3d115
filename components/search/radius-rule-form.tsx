import { type ReactNode, useId, useState } from "react";
import { type Filter, filterSchema } from "@/lib/filter";
import { counted as formatCounted } from "@/lib/format";
import type { RadiusRule } from "@/lib/search-request";
import { formatLength, type UnitSystem } from "@/lib/units";
import { ColumnSelect } from "../filters/column-select";
import { type Counted, useValueCounts } from "../filters/use-value-counts";
import { parseTypedRadius, RADIUS_HINT } from "./typed-radius";

interface RadiusRuleFormProps {
  rule: RadiusRule;
  isNew: boolean;
  columns: string[];
  counted: Counted | undefined;
  units: UnitSystem;
  onSave(rule: RadiusRule): void;
  onCancel(): void;
}

const OPERATORS: Record<Filter["operator"], string> = { "=": "is", "!=": "is not", ">=": "≥", "<=": "≤" };

export function RadiusRuleForm({
  rule,
  isNew,
  columns,
  counted,
  units,
  onSave,
  onCancel,
}: RadiusRuleFormProps): ReactNode {
  const [draft, setDraft] = useState(rule);
  const [typedRadius, setTypedRadius] = useState<string>();
  const [fault, setFault] = useState<string>();

  function submit(): void {
    const radiusM = typedRadius === undefined ? rule.radiusM : parseTypedRadius(typedRadius, rule.radiusM, units);
    const isBound = draft.operator === ">=" || draft.operator === "<=";
    if (!draft.column) setFault("Choose a column.");
    else if (isBound && !/\d/.test(draft.value)) setFault("Type a number, or a date as in 2027-03-31.");
    else if (!radiusM) setFault(RADIUS_HINT);
    else onSave({ ...draft, value: draft.value.trim(), radiusM });
  }

  return (
    <form
      aria-label="Radius rule"
      className="grid grid-cols-[minmax(0,1fr)_4.25rem] gap-2 border-t border-line pt-2 [&_.field]:h-7"
      onSubmit={(event) => {
        event.preventDefault();
        submit();
      }}
      onKeyDown={({ key }) => key === "Escape" && onCancel()}
    >
      <ColumnSelect
        autoFocus
        label="Rule's column"
        prompt="Places whose…"
        columns={columns}
        column={draft.column}
        onChange={(column) => setDraft({ ...draft, column, value: "" })}
      />
      <select
        aria-label="Rule's comparison"
        className="field px-1"
        value={draft.operator}
        onChange={({ target }) => setDraft({ ...draft, operator: filterSchema.shape.operator.parse(target.value) })}
      >
        {Object.entries(OPERATORS).map(([operator, label]) => (
          <option key={operator} value={operator}>
            {label}
          </option>
        ))}
      </select>
      <ValueInput
        key={draft.column}
        filter={draft}
        counted={counted}
        onChange={(value) => setDraft({ ...draft, value })}
      />
      <input
        aria-label="Rule's radius"
        autoComplete="off"
        className="field text-right"
        value={typedRadius ?? formatLength(rule.radiusM, units)}
        onFocus={({ target }) => target.select()}
        onChange={({ target }) => setTypedRadius(target.value)}
      />
      {fault && (
        <p role="alert" className="col-span-full text-xs text-bad">
          {fault}
        </p>
      )}
      <div className="col-span-full flex justify-end gap-2">
        <button type="button" className="button h-7" onClick={onCancel}>
          Cancel
        </button>
        <button type="submit" className="button button-primary h-7">
          {isNew ? "Add the rule" : "Change the rule"}
        </button>
      </div>
    </form>
  );
}

interface ValueInputProps {
  filter: Filter;
  counted: Counted | undefined;
  onChange(value: string): void;
}

/** Takes any text, and suggests the column's values. */
function ValueInput({ filter: { column, value }, counted, onChange }: ValueInputProps): ReactNode {
  const listId = useId();
  const { data } = useValueCounts(counted, column, value);
  return (
    <>
      <input
        aria-label="Rule's value"
        placeholder="Value"
        autoComplete="off"
        list={listId}
        className="field"
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
      <datalist id={listId}>
        {data?.map((option) => (
          <option key={option.value} value={option.value} label={formatCounted(option.count, "place")} />
        ))}
      </datalist>
    </>
  );
}
