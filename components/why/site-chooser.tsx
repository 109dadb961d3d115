import type { ReactNode } from "react";
import { formatCompact, formatCount, formatMoney } from "@/lib/format";
import { billboardRef } from "@/lib/search-result";
import type { Site, SiteBillboard } from "@/lib/site";

interface SiteChooserProps {
  site: Site;
  billboard: SiteBillboard;
  currency: string;
  onPick(ref: string): void;
}

const TRAITS_SHOWN = 3;

/** The billboards on one coordinate, best first, each with what tells it from the others. */
export function SiteChooser({ site: { count, billboards }, billboard, currency, onPick }: SiteChooserProps): ReactNode {
  const readers: ((other: SiteBillboard) => string | undefined)[] = [
    ({ reach }) => (reach === null ? undefined : `${formatCompact(reach)} impr./wk`),
    ({ cost }) => (cost === null ? undefined : `${formatMoney(cost, currency)}/4wk`),
    ({ facing }) => facing && `faces ${facing}`,
    ...(["format", "vendor", "size", "name", "dataset"] as const).map(
      (field) => (other: SiteBillboard) => other[field],
    ),
    ...billboard.extra.map(
      ([header]) =>
        (other: SiteBillboard) =>
          other.extra.find(([own]) => own === header)?.[1],
    ),
  ];
  const traits = readers.filter((read) => new Set(billboards.map(read)).size > 1).slice(0, TRAITS_SHOWN);
  const describe = (other: SiteBillboard): string => {
    const { planned, rank, id } = other;
    const lead = planned ? `Plan #${formatCount(planned.number)}` : rank ? `Rank ${formatCount(rank)}` : "Left out";
    return [lead, ...traits.map((read) => read(other)), id].filter(Boolean).join(" · ");
  };
  return (
    <label className="grid gap-1 text-xs text-muted">
      {formatCount(count)} billboards stand here
      {count > billboards.length && `; the first ${formatCount(billboards.length)} are listed`}
      <select
        className="field h-7 text-ink"
        value={billboardRef(billboard)}
        onChange={({ target }) => onPick(target.value)}
      >
        {billboards.map((other) => (
          <option key={billboardRef(other)} value={billboardRef(other)}>
            {describe(other)}
          </option>
        ))}
      </select>
    </label>
  );
}
