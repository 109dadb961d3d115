import { ArrowDown, ArrowUp, Plus, X } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { filterText } from "@/lib/filter";
import type { RadiusRule } from "@/lib/search-request";
import { formatLength } from "@/lib/units";
import { countInPlaces } from "../filters/count-in-places";
import { labelColumn, labelFilter, labelValue } from "../filters/filter-labels";
import { putRule } from "../filters/put-rule";
import { RuleBox, RuleForm } from "../filters/rule-form";
import { TypedValue } from "../ui/typed-value";
import { parseTypedRadius, RADIUS_HINT } from "./typed-radius";
import type { Search } from "./use-search";

/** The rules in the order in which a place tries them. */
export function RadiusRules({ search, columns }: { search: Search; columns: string[] }): ReactNode {
  const { "radius-for": rules, units, radius } = search.url;
  const setRules = (next: RadiusRule[]): void => search.change({ "radius-for": next });
  // The condition of the rule in the form, or "" for a new rule.
  const [editing, setEditing] = useState<string>();
  const edited = rules.find((rule) => filterText(rule) === editing);
  const shownM = edited?.radiusM ?? radius;
  const addButton = useRef<HTMLButtonElement>(null);

  function closeForm(): void {
    flushSync(() => setEditing(undefined));
    addButton.current?.focus();
  }
  function save(rule: RadiusRule): void {
    setRules(putRule(rules, rule, edited, filterText));
    closeForm();
  }

  return (
    <>
      <ol aria-label="Radius rules" className="space-y-1 empty:hidden">
        {rules.map((rule, index) => {
          const label = labelFilter(rule);
          const isFirst = index === 0;
          const twins = rules.slice(0, index).filter((other) => filterText(other) === filterText(rule)).length;
          return (
            <li
              key={`${twins} ${filterText(rule)}`}
              className="grid grid-cols-[minmax(0,1fr)_auto_4.25rem] items-center gap-x-1"
            >
              <button
                type="button"
                aria-label={`Edit the rule ${label}`}
                title={label}
                className="rounded px-1 py-0.5 text-left leading-tight hover:bg-sunken"
                onClick={() => setEditing(filterText(rule))}
              >
                <span className="block truncate text-[11px] text-muted">{labelColumn(rule.column)}</span>
                <span className="block truncate font-medium">{labelValue(rule)}</span>
              </button>
              <span className="flex">
                {rules.length > 1 && (
                  <button
                    type="button"
                    className="icon-button size-6"
                    aria-label={`Move ${label} ${isFirst ? "down" : "up"}`}
                    onClick={() => setRules(rules.toSpliced(index, 1).toSpliced(isFirst ? 1 : index - 1, 0, rule))}
                  >
                    {isFirst ? <ArrowDown className="size-3.5" /> : <ArrowUp className="size-3.5" />}
                  </button>
                )}
                <button
                  type="button"
                  className="icon-button size-6"
                  aria-label={`Remove the rule ${label}`}
                  onClick={() => {
                    setRules(rules.toSpliced(index, 1));
                    closeForm();
                  }}
                >
                  <X className="size-3.5" />
                </button>
              </span>
              <TypedValue
                label={`Radius for ${label}`}
                text={formatLength(rule.radiusM, units)}
                hint={RADIUS_HINT}
                onCommit={(text) => {
                  const radiusM = parseTypedRadius(text, rule.radiusM, units);
                  if (radiusM) setRules(rules.with(index, { ...rule, radiusM }));
                  return !!radiusM;
                }}
              />
            </li>
          );
        })}
      </ol>
      {editing === undefined ? (
        <button
          ref={addButton}
          type="button"
          className="link flex min-h-6 items-center gap-1 text-xs"
          onClick={() => setEditing("")}
        >
          <Plus className="size-3.5" /> Add a rule
        </button>
      ) : (
        <RuleForm
          key={editing}
          label="Radius rule"
          kind="places"
          condition={edited ?? { column: rules.at(-1)?.column ?? "", operator: "=", value: "" }}
          isNew={!edited}
          columns={columns}
          counted={countInPlaces(search)}
          read={(condition, field) => {
            const isAsShown = field("radius") === formatLength(shownM, units);
            const radiusM = isAsShown ? shownM : parseTypedRadius(field("radius"), shownM, units);
            return radiusM ? { ...condition, radiusM } : RADIUS_HINT;
          }}
          onSave={save}
          onCancel={closeForm}
          after={<RuleBox name="radius" label="Rule's radius" text={formatLength(shownM, units)} />}
        />
      )}
    </>
  );
}
