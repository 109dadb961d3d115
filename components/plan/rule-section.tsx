import { X } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { Filter } from "@/lib/filter";
import { putRule } from "../filters/put-rule";
import { RuleForm, type RuleFormProps } from "../filters/rule-form";
import { Section } from "../ui/section";

type FormProps<Rule> = Pick<RuleFormProps<Rule>, "label" | "kind" | "columns" | "counted" | "read">;

interface RuleSectionProps<Rule> extends FormProps<Rule> {
  title: string;
  /** The link that adds a rule. */
  prompt: string;
  rules: Rule[];
  onChange(rules: Rule[]): void;
  describe(rule: Rule): string;
  /** A rule that is saved takes the place of any that has the same identity. */
  identify(rule: Rule): string;
  fields?(edited: Rule | undefined): Pick<RuleFormProps<Rule>, "before" | "after">;
  note?: string | false;
  children?: ReactNode;
}

/** One clause of a brief: its rules as sentences, each of which a click opens. */
export function RuleSection<Rule extends Filter>(props: RuleSectionProps<Rule>): ReactNode {
  const { title, prompt, rules, onChange, describe, identify, fields, note, children, ...form } = props;
  // The identity of the rule in the form, or "" for a new rule.
  const [editing, setEditing] = useState<string>();
  const edited = rules.find((rule) => identify(rule) === editing);
  const addButton = useRef<HTMLButtonElement>(null);

  function closeForm(): void {
    flushSync(() => setEditing(undefined));
    addButton.current?.focus();
  }
  function save(rule: Rule): void {
    onChange(putRule(rules, rule, edited, identify));
    closeForm();
  }

  return (
    <Section
      title={title}
      aside={
        editing === undefined && (
          <button ref={addButton} type="button" className="link min-h-6 text-xs" onClick={() => setEditing("")}>
            {prompt}
          </button>
        )
      }
    >
      {children}
      {rules.length > 0 && (
        <ol className="space-y-1">
          {rules.map((rule, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: an address can repeat a rule
            <li key={index} className="flex items-center rounded-md bg-accent-wash text-xs font-medium text-accent">
              <button
                type="button"
                title="Change this rule"
                className="min-h-6 min-w-0 grow py-0.5 pl-2.5 text-left break-words hover:underline"
                onClick={() => setEditing(identify(rule))}
              >
                {describe(rule)}
              </button>
              <button
                type="button"
                aria-label={`Remove ${describe(rule)}`}
                className="grid size-6 shrink-0 place-items-center rounded-md hover:bg-accent/15"
                onClick={() => {
                  onChange(rules.toSpliced(index, 1));
                  closeForm();
                }}
              >
                <X className="size-3.5" />
              </button>
            </li>
          ))}
        </ol>
      )}
      {note && <p className="text-xs text-muted">{note}</p>}
      {editing !== undefined && (
        <RuleForm
          key={editing}
          {...form}
          {...fields?.(edited)}
          condition={edited ?? { column: rules.at(-1)?.column ?? "", operator: "=", value: "" }}
          isNew={!edited}
          onSave={save}
          onCancel={closeForm}
        />
      )}
    </Section>
  );
}
