import type { Site, SiteBillboard } from "@/lib/map-data";
import { computeScore } from "@/lib/score";
import { billboardRef } from "@/lib/search-result";
import type { Answer } from "../data/use-answer";
import { useOperation } from "../data/use-operation";
import { type Focus, isSameSite } from "../search/use-focus";

export interface SelectedSite {
  site: Site;
  billboard: SiteBillboard;
}

/** The selected coordinate, and the billboard that was picked there or else its best match. */
export function useSelectedSite(answer: Answer | undefined, focus: Focus): SelectedSite | undefined {
  const { data: site } = useOperation(
    "mapSite",
    answer && focus.site ? { question: answer.question, at: focus.site } : undefined,
  );
  if (!site || !answer) return undefined;
  const rate = ({ reach, cost, nearest }: SiteBillboard): number =>
    nearest
      ? (computeScore({ reach, cost, radiusShare: nearest.radiusShare }, answer.request, answer.ranking.ranges) ?? -1)
      : -2;
  const here = site.billboards.filter((billboard) => isSameSite(billboard, focus.site));
  const billboard =
    here.find((each) => billboardRef(each) === focus.picked) ?? here.sort((a, b) => rate(b) - rate(a))[0];
  return billboard && { site, billboard };
}
