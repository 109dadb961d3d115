"use client";

import { type ReactNode, useState } from "react";
import { describeChoice, describeRadius } from "@/lib/describe-places";
import { formatCount, formatMoney } from "@/lib/format";
import type { PlanRef, SavedPlan } from "@/lib/plan";
import { likelyUnits } from "@/lib/units";
import { useOperation } from "../data/use-operation";
import { LinkList } from "../links/link-list";
import { Loaded } from "../ui/loaded";
import { PageScreen } from "../ui/page-screen";
import { figureTexts } from "./plan-figures";
import { SavedPlanRow } from "./saved-plan-row";

export function PlansScreen(): ReactNode {
  const plans = useOperation("plans", {}, { isLive: true });
  const [ticked, setTicked] = useState<string[]>([]);
  const [first, second] = ticked.map((id) => plans.data?.plans.find((saved) => saved.id === id));
  return (
    <PageScreen>
      {first && second && <Comparison pair={[first, second]} />}
      <Loaded query={plans}>
        {({ plans: all }) => (
          <section aria-label="Saved plans" className="panel">
            <h2 className="flex justify-between px-4 py-3 text-xs text-muted">
              <span className="eyebrow">Saved plans</span> {all.length > 1 && "Tick two to compare them"}
            </h2>
            {all.length === 0 && (
              <p className="border-t border-line p-4 text-muted">
                None yet. Open Search, choose Plan, type a budget and save it.
              </p>
            )}
            <ul>
              {all.map((saved) => (
                <SavedPlanRow
                  key={saved.id}
                  saved={saved}
                  isCompared={ticked.includes(saved.id)}
                  onCompare={() =>
                    setTicked(
                      ticked.includes(saved.id)
                        ? ticked.filter((id) => id !== saved.id)
                        : [...ticked.slice(-1), saved.id],
                    )
                  }
                />
              ))}
            </ul>
          </section>
        )}
      </Loaded>
      <LinkList />
    </PageScreen>
  );
}

const toRef = ({ id, revision }: SavedPlan): PlanRef => ({ id, revision });

function Comparison({ pair }: { pair: [SavedPlan, SavedPlan] }): ReactNode {
  const { data } = useOperation("comparePlans", { plans: [toRef(pair[0]), toRef(pair[1])] });
  const listFacts = ({ request, figures }: SavedPlan, side: number): [string, string][] => {
    const only = data?.only[side];
    return [
      ["Places", `${describeChoice(request)}, within ${describeRadius(request, likelyUnits(request.radiusM))}`],
      ["Budget", `${formatMoney(request.budget, figures.currency)} for ${request.weeks} weeks`],
      ...figureTexts(figures),
      ["In both", data ? formatCount(data.shared) : "…"],
      [
        "Only here",
        only
          ? `${formatCount(only.count)}${only.count > 0 ? ": " : ""}${only.ids.join(", ")}${only.count > only.ids.length ? "…" : ""}`
          : "…",
      ],
    ];
  };
  const [left = [], right = []] = pair.map(listFacts);
  return (
    <table
      aria-label="Comparison"
      className="panel w-full table-fixed border-separate border-spacing-x-4 border-spacing-y-2 py-2 text-left align-top break-words"
    >
      <thead>
        <tr className="text-sm">
          <th className="eyebrow w-28">Compared</th>
          <th>{pair[0].name}</th>
          <th>{pair[1].name}</th>
        </tr>
      </thead>
      <tbody className="align-top">
        {left.map(([label, value], row) => (
          <tr key={label}>
            <th scope="row" className="font-normal text-muted">
              {label}
            </th>
            <td>{value}</td>
            <td className={right[row]?.[1] === value ? "" : "font-semibold"}>{right[row]?.[1]}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
