import { type ReactNode, useId, useState } from "react";
import { getNoun } from "@/lib/dataset";
import type { DatasetKind } from "@/lib/dataset-kind";
import { type Filter, filterSchema } from "@/lib/filter";
import { counted as formatCounted } from "@/lib/format";
import { isRefusal } from "@/lib/refusal";
import type { ReadField } from "../ui/change-form";
import { ColumnSelect } from "./column-select";
import { type Counted, useValueCounts } from "./use-value-counts";

export interface RuleFormProps<Rule> {
  label: string;
  kind: DatasetKind;
  condition: Filter;
  isNew: boolean;
  columns: string[];
  counted: Counted | undefined;
  /** The rule's own fields, in a row above the condition or in the cell after it. */
  before?: ReactNode;
  after?: ReactNode;
  /** Gives the rule, or says what is wrong with its own fields. */
  read(condition: Filter, field: ReadField): Rule | string;
  onSave(rule: Rule): void;
  onCancel(): void;
}

const OPERATORS: Record<Filter["operator"], string> = { "=": "is", "!=": "is not", ">=": "≥", "<=": "≤" };

/** Makes or changes a rule: one condition on a column, and what follows from it. */
export function RuleForm<Rule extends Filter>(props: RuleFormProps<Rule>): ReactNode {
  const { label, kind, condition, isNew, columns, counted, before, after, read, onSave, onCancel } = props;
  const [draft, setDraft] = useState(condition);
  const [fault, setFault] = useState<string>();

  function readRule(form: FormData): Rule | string {
    const { column, operator, value } = draft;
    if (!column) return "Choose a column.";
    if ([">=", "<="].includes(operator) && !/\d/.test(value)) return "Type a number, or a date as in 2027-03-31.";
    try {
      return read({ column, operator, value: value.trim() }, (name) => String(form.get(name) ?? ""));
    } catch (error) {
      if (isRefusal(error)) return error.message;
      throw error;
    }
  }

  return (
    <form
      aria-label={label}
      className="grid grid-cols-[minmax(0,1fr)_4.25rem] gap-2 border-t border-line pt-2 [&_.field]:h-7"
      onSubmit={(event) => {
        event.preventDefault();
        const rule = readRule(new FormData(event.currentTarget));
        if (typeof rule === "string") setFault(rule);
        else onSave(rule);
      }}
      onKeyDown={({ key }) => key === "Escape" && onCancel()}
    >
      {before}
      <ColumnSelect
        autoFocus={!before}
        label="Rule's column"
        prompt={kind === "places" ? "Places whose…" : "Billboards whose…"}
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
        {Object.entries(OPERATORS).map(([operator, text]) => (
          <option key={operator} value={operator}>
            {text}
          </option>
        ))}
      </select>
      <ValueInput
        key={draft.column}
        {...{ kind, counted }}
        filter={draft}
        className={after ? "" : "col-span-full"}
        onChange={(value) => setDraft({ ...draft, value })}
      />
      {after}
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

/** One of a rule's own fields. */
export function RuleBox({
  label,
  text,
  ...input
}: {
  name: string;
  label: string;
  text: string;
  placeholder?: string;
}): ReactNode {
  return (
    <input
      {...input}
      aria-label={label}
      autoComplete="off"
      className="field text-right"
      defaultValue={text}
      onFocus={({ target }) => target.select()}
    />
  );
}

interface ValueInputProps extends Pick<RuleFormProps<Filter>, "kind" | "counted"> {
  filter: Filter;
  className: string;
  onChange(value: string): void;
}

/** Takes any text, and suggests the column's values. */
function ValueInput({ kind, filter: { column, value }, counted, className, onChange }: ValueInputProps): ReactNode {
  const listId = useId();
  const { data } = useValueCounts(counted, column, value);
  return (
    <>
      <input
        aria-label="Rule's value"
        placeholder="Value"
        autoComplete="off"
        list={listId}
        className={`field ${className}`}
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
      <datalist id={listId}>
        {data?.map((option) => (
          <option key={option.value} value={option.value} label={formatCounted(option.count, getNoun({ kind }))} />
        ))}
      </datalist>
    </>
  );
}
