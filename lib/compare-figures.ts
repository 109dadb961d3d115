import { formatCompact, formatCount, formatMoney } from "./format";
import type { PlanFigures } from "./plan";

interface Measure {
  label: string;
  read(plan: PlanFigures): number | null | undefined;
  /** Of how many. */
  total?(plan: PlanFigures): number | undefined;
  format(value: number, currency: string): string;
  isMoney?: true;
  /** It says nothing new unless one of the plans pays for set-up. */
  isPartOfCost?: true;
  /** 1 if more is better, and -1 if less is. */
  gain?: 1 | -1;
}

const MONEY = { isMoney: true, format: (value: number, currency: string) => formatMoney(value, currency) } as const;
const COUNT = { format: formatCount, gain: 1 } as const;

const MEASURES: Measure[] = [
  { ...COUNT, label: "Places covered", read: (plan) => plan.placesCovered, total: (plan) => plan.places },
  {
    ...COUNT,
    label: "Priority covered",
    read: (plan) => (plan.priorityPlaces ? plan.priorityCovered : undefined),
    total: (plan) => plan.priorityPlaces,
  },
  { label: "Billboards", read: (plan) => plan.billboardCount, format: formatCount },
  { label: "Impressions", read: (plan) => plan.impressions || undefined, format: formatCompact, gain: 1 },
  { ...MONEY, label: "Cost", read: (plan) => plan.cost },
  { ...MONEY, label: "Media", read: (plan) => plan.mediaCost, isPartOfCost: true },
  { ...MONEY, label: "Set-up", read: (plan) => plan.setupCost, isPartOfCost: true },
  {
    ...MONEY,
    label: "CPM",
    // To the cent, so that the difference is that of the two figures shown.
    read: ({ cpm }) => cpm && Math.round(100 * cpm) / 100,
    format: (value, currency) => formatMoney(value, currency, "rate"),
    gain: -1,
  },
];

export interface ComparedFigure {
  label: string;
  values: [string, string];
  /** From the first plan to the second. A dash where the two cannot be subtracted. */
  difference: string;
  /** Above 0 where the second is better, and below where it is worse. */
  gain: number;
}

/** A figure that neither plan has is left out. */
export function compareFigures(first: PlanFigures, second: PlanFigures): ComparedFigure[] {
  return MEASURES.flatMap(({ label, read, total, format, isMoney, isPartOfCost, gain = 0 }) => {
    const [before, after] = [read(first), read(second)];
    if ((before == null && after == null) || (isPartOfCost && !first.setupCost && !second.setupCost)) return [];
    function show(plan: PlanFigures): string {
      const [value, whole] = [read(plan), total?.(plan)];
      if (value == null) return "–";
      return format(value, plan.currency) + (whole === undefined ? "" : ` of ${formatCount(whole)}`);
    }
    const values: [string, string] = [show(first), show(second)];
    if (before == null || after == null || (isMoney && first.currency !== second.currency))
      return { label, values, difference: "–", gain: 0 };
    const change = Math.round(100 * (after - before)) / 100;
    const difference = change === 0 ? "Same" : (change > 0 ? "+" : "−") + format(Math.abs(change), second.currency);
    return { label, values, difference, gain: gain * Math.sign(change) || 0 };
  });
}
