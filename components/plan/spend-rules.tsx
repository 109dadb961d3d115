import type { ReactNode } from "react";
import { filterText } from "@/lib/filter";
import { filterColumns } from "@/lib/filter-columns";
import { formatMoney } from "@/lib/format";
import { parseSpendRule, type SpendRule, spendRuleSchema } from "@/lib/plan-rules";
import { findBillboardSets } from "@/lib/search-notes";
import { parseTypedAmount } from "@/lib/typed-amount";
import { validate } from "@/lib/validate";
import { describeCondition } from "../filters/filter-labels";
import { RuleBox } from "../filters/rule-form";
import { RuleSection } from "./rule-section";
import type { BriefProps } from "./use-planner";

const BOUNDS = { min: "At least", max: "At most" };

export function SpendRules({ search, planner: { url, change, currency } }: BriefProps): ReactNode {
  const { answer, datasets = [] } = search;
  const formatLimit = ({ amount, percent }: SpendRule): string =>
    amount === undefined ? `${percent}%` : formatMoney(amount, currency);
  return (
    <RuleSection<SpendRule>
      title="Spend rules"
      label="Spend rule"
      prompt="Spend at least or at most…"
      kind="billboards"
      columns={filterColumns("billboards", findBillboardSets(datasets, search.url.billboards))}
      counted={answer && { operation: "matchValues", of: answer.question }}
      rules={url.spend}
      onChange={(spend) => change({ spend })}
      identify={(rule) => `${rule.bound} ${rule.amount === undefined} ${filterText(rule)}`}
      describe={(rule) => `${BOUNDS[rule.bound]} ${formatLimit(rule)} where ${describeCondition(rule)}`}
      fields={(edited) => ({
        before: (
          <div className="col-span-full grid grid-cols-[auto_minmax(0,1fr)_auto] items-center gap-2">
            {/* biome-ignore lint/a11y/noAutofocus: the link that opened the form has gone */}
            <select autoFocus name="bound" aria-label="Rule's bound" className="field" defaultValue={edited?.bound}>
              <option value="min">{BOUNDS.min}</option>
              <option value="max">{BOUNDS.max}</option>
            </select>
            <RuleBox
              name="limit"
              label="Rule's share or amount"
              placeholder="20% or 50k"
              text={edited ? formatLimit(edited) : ""}
            />
            goes to
          </div>
        ),
      })}
      read={(condition, field) => {
        const bound = spendRuleSchema.shape.bound.parse(field("bound"));
        const rule = parseSpendRule(bound, `${filterText(condition)}:${field("limit")}`, parseTypedAmount);
        return rule
          ? validate(spendRuleSchema, rule)
          : "Type a share of the cost, such as 20%, or an amount, such as 50k.";
      }}
    />
  );
}
