import type { ReactNode } from "react";
import { type Filter, filterText } from "@/lib/filter";
import { filterColumns } from "@/lib/filter-columns";
import { counted } from "@/lib/format";
import { type LeastRule, leastRuleSchema } from "@/lib/plan-rules";
import { validate } from "@/lib/validate";
import { countInPlaces } from "../filters/count-in-places";
import { describeCondition } from "../filters/filter-labels";
import { RuleBox } from "../filters/rule-form";
import { CountBox } from "../ui/number-boxes";
import { RuleSection } from "./rule-section";
import type { BriefProps } from "./use-planner";

/** How many billboards each place wants, and which places come first. */
export function PlaceRules({ search, planner: { url, change } }: BriefProps): ReactNode {
  const { placeSet } = search;
  const shared = {
    kind: "places" as const,
    columns: filterColumns("places", placeSet ? [placeSet] : []),
    counted: countInPlaces(search),
    identify: filterText,
  };
  return (
    <>
      <RuleSection<LeastRule>
        {...shared}
        key={`least ${placeSet?.id}`}
        title="Billboards per place"
        label="Rule for billboards per place"
        prompt="Except where…"
        rules={url["least-for"]}
        onChange={(rules) => change({ "least-for": rules })}
        describe={(rule) => `${counted(rule.least, "billboard")} where ${describeCondition(rule)}`}
        note={url["least-for"].length > 1 && "A place takes the first rule that it meets."}
        fields={(edited) => ({
          after: (
            <RuleBox name="least" label="Rule's billboards" placeholder="Wants" text={String(edited?.least ?? "")} />
          ),
        })}
        read={(condition, field) => validate(leastRuleSchema, { ...condition, least: Number(field("least")) })}
      >
        <div className="grid grid-cols-[auto_3rem_auto_3rem] items-center justify-start gap-2 font-medium">
          At least
          <CountBox
            label="Least billboards per place"
            placeholder={url.goal === "coverage" ? "1" : "any"}
            most={20}
            value={url.least}
            onChange={(least) => change({ least })}
          />
          and at most
          <CountBox
            label="Most billboards per place"
            placeholder="any"
            most={1000}
            value={url.most}
            onChange={(most) => change({ most })}
          />
        </div>
      </RuleSection>
      <RuleSection<Filter>
        {...shared}
        key={`priority ${placeSet?.id}`}
        title="Priority places"
        label="Rule for priority places"
        prompt="Cover first…"
        rules={url.priority}
        onChange={(priority) => change({ priority })}
        describe={(rule) => `First where ${describeCondition(rule)}`}
        note={url.priority.length > 1 && "A place that meets any of these comes first."}
        read={(condition) => condition}
      />
    </>
  );
}
