import { billboardRef } from "@/lib/search-result";
import type { Site, SiteBillboard } from "@/lib/site";
import { useOperation } from "../data/use-operation";
import type { BriefProps } from "../plan/use-planner";
import { type Focus, isSameSite } from "../search/use-focus";
import { findSources } from "../why/find-sources";

export interface SelectedSite {
  site: Site;
  billboard: SiteBillboard;
}

/** The selected coordinate, and the billboard that was picked there, or else the plan's or the best match. */
export function useSelectedSite({ search, planner }: BriefProps, focus: Focus): SelectedSite | undefined {
  const question = search.error ? undefined : findSources({ search, planner }).question;
  const plan = planner.source;
  const { data: site } = useOperation(
    "mapSite",
    focus.site && (question || plan) ? { question, plan, at: focus.site } : undefined,
    { dependsOn: search.datasets?.map(({ name }) => name) },
  );
  const here = site?.billboards.filter((billboard) => isSameSite(billboard, focus.site)) ?? [];
  const billboard = here.find((each) => billboardRef(each) === focus.picked) ?? here[0];
  return site && billboard && { site, billboard };
}
