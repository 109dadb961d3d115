import type { ReactNode } from "react";
import type { LinkPlan } from "@/lib/client-link";
import { DEFAULT_TITLE, describeDates } from "@/lib/client-plan";
import { formatCompact, formatCount, formatMoney } from "@/lib/format";
import { formatTitle } from "@/lib/pitch";
import { TeamMark } from "../links/team-mark";
import { DataCredit } from "../ui/data-credit";
import { SyntheticBadge } from "../ui/synthetic-badge";

/** Whose plan it is, and its totals. */
export function ReviewHeader({ title, branding, plan, children }: LinkPlan & { children: ReactNode }): ReactNode {
  const { billboards, impressions, price } = plan;
  const figures = [
    ["Billboards", formatCount(billboards.length)],
    ["Impressions", impressions > 0 && formatCompact(impressions)],
    ["Total price", price && formatMoney(price.total, price.currency)],
  ].filter((figure): figure is string[] => !!figure[1]);
  return (
    <header className="space-y-3 bg-panel p-4 lg:p-6 print:px-0! print:pt-0!">
      <div className="flex items-center gap-3">
        <TeamMark {...branding} />
        {plan.synthetic && <SyntheticBadge />}
        <div className="ml-auto print:hidden">{children}</div>
      </div>
      <div className="space-y-1 break-words">
        <h1 className="text-2xl font-semibold tracking-tight lg:text-3xl">{title || DEFAULT_TITLE}</h1>
        <p className="text-base">{formatTitle(plan.pitch)}</p>
        <p className="text-muted">{describeDates(plan)}</p>
      </div>
      <dl className="flex flex-wrap gap-x-8 gap-y-2">
        {figures.map(([label, value]) => (
          <div key={label}>
            <dt className="text-xs text-muted">{label}</dt>
            <dd className="text-xl font-semibold tracking-tight">{value}</dd>
          </div>
        ))}
      </dl>
      <DataCredit credit={plan.credit} />
    </header>
  );
}
