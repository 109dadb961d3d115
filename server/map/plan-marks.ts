import { contains } from "@/lib/geo/bounds";
import { MAX_MARKS, type Mark, type TileBlock } from "@/lib/map-data";
import type { PlanBody } from "../plan/plan-bodies";

/** A plan's billboards in a block of tiles, each with the number of its row. Null if they are too many. */
export function listPlanMarks({ plan, request }: PlanBody, { bounds }: TileBlock): Mark[] | null {
  const marks: Mark[] = [];
  for (const [index, billboard] of plan.billboards.entries()) {
    if (!contains(bounds, billboard)) continue;
    if (marks.length === MAX_MARKS) return null;
    const { extra: _extra, otherOffers: _offers, photo: _photo, availability: _dates, ...kept } = billboard;
    const impressions = kept.reach && kept.reach * request.weeks;
    marks.push({ ...kept, rank: index + 1, impressions, cpm: impressions && (1000 * kept.price) / impressions });
  }
  return marks;
}
