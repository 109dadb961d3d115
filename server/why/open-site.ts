import { findByRef } from "@/lib/dataset-refs";
import { billboardRef, nearestPlaceSchema } from "@/lib/search-result";
import type { Site, SiteBillboard, SiteRequest } from "@/lib/site";
import { snapshotEntry } from "../datasets/catalogue";
import { siteAt } from "../map/site-at";
import { loadPlan } from "../plan/load-plan";
import { resolveScope } from "../search";
import { computeFlightCpm } from "./near-billboard";

/** A coordinate's billboards, with a plan's first. Those whose rows have since gone are given as the plan has them. */
export async function openSite({ question, plan: source, at }: SiteRequest, signal?: AbortSignal): Promise<Site> {
  const scope = question && (await resolveScope(question, signal));
  const site = scope ? await siteAt(scope, question, at, signal) : { count: 0, billboards: [] };
  if (!source) return site;

  const { plan, request } = await loadPlan(source);
  const isCurrent = (name: string): boolean => {
    const dataset = findByRef(scope?.billboardSets ?? [], "billboards", name);
    return !!dataset && plan.snapshot.includes(snapshotEntry(dataset));
  };
  const others = new Map(site.billboards.map((billboard) => [billboardRef(billboard), billboard]));
  const bought = plan.billboards.flatMap((row, index): SiteBillboard[] => {
    if (row.lat !== at.lat || row.lon !== at.lon) return [];
    const planned = { number: index + 1, price: row.price, cpm: computeFlightCpm(row, request.weeks) };
    const today = others.get(billboardRef(row));
    if (today && isCurrent(row.dataset)) return [{ ...today, planned }];
    const nearest = nearestPlaceSchema.parse(row);
    return [{ ...row, extra: Object.entries(row.extra), nearest, broken: [], planned, isFromPlan: true }];
  });
  for (const billboard of bought) others.delete(billboardRef(billboard));
  const billboards = [...bought, ...others.values()];
  return { count: Math.max(site.count, billboards.length), billboards };
}
