import type { ReactNode } from "react";
import { steps } from "@/lib/slider-stops";
import { Section } from "../ui/section";
import { Segmented } from "../ui/segmented";
import { numberWhere, SliderField } from "../ui/slider-field";
import type { Search } from "./use-search";

const PRESETS = [
  { label: "Reach", value: { reach: 1, cost: 0 } },
  { label: "Balanced", value: { reach: 0.5, cost: 0.5 } },
  { label: "Budget", value: { reach: 0.2, cost: 0.8 } },
];

const WEIGHT = {
  stops: steps(0, 1, 0.05),
  format: (weight: number) => weight.toFixed(2),
  parse: numberWhere((weight) => weight >= 0 && weight <= 1),
  hint: "Type a weight from 0 to 1.",
};

export function WeightControls({ search: { url, change, answer } }: { search: Search }): ReactNode {
  const preset = PRESETS.find(({ value }) => value.reach === url.reach && value.cost === url.cost);
  const unstated = (["reach", "cost"] as const).filter((value) => answer?.ranking.ranges[value] === null);
  const stated = (["reach", "cost"] as const).find((value) => !unstated.includes(value));
  return (
    <Section
      title="Rank by"
      aside={<Segmented label="Weight presets" options={PRESETS} value={preset?.value} onChange={change} />}
    >
      <SliderField {...WEIGHT} label="Reach weight" value={url.reach} onChange={(reach) => change({ reach })} />
      <SliderField {...WEIGHT} label="Cost weight" value={url.cost} onChange={(cost) => change({ cost })} />
      <SliderField
        {...WEIGHT}
        label="Closeness"
        value={url.closeness}
        onChange={(closeness) => change({ closeness })}
      />
      {unstated.length > 0 && (
        <p className="text-xs text-muted">
          These billboards state no {unstated.join(" or ")}
          {unstated.length === 2 && ", so the nearest rank first"}.{" "}
          {unstated.some((value) => url[value] > 0) && (
            <button
              type="button"
              className="link text-left"
              onClick={() => change({ reach: 0, cost: 0, [stated ?? "closeness"]: 1 })}
            >
              Rank by {stated ?? "closeness"} {stated && url.closeness > 0 ? "and closeness" : "alone"} to see scores
            </button>
          )}
        </p>
      )}
    </Section>
  );
}
