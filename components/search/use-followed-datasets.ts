import { hashKey, useQueryClient } from "@tanstack/react-query";
import { createSerializer, useQueryStates } from "nuqs";
import { useEffect, useEffectEvent, useState } from "react";
import {
  findOwnDatasets,
  findSavedReading,
  followRenames,
  mapAddressRefs,
  mapQueryRefs,
  REFS_URL,
  readSavedRequest,
  usesOwnDatasets,
} from "@/lib/address-refs";
import type { Dataset } from "@/lib/dataset";
import { isSamePlan, PLAN_URL, toPlanRequest } from "@/lib/plan-url";
import { SEARCH_URL, toSearchRequest } from "@/lib/search-url";
import { useDatasets } from "../data/use-datasets";
import { refreshLists } from "../data/use-operation";
import { useSavedPlan } from "../plan/use-saved-plan";

const ADDRESS = { ...SEARCH_URL, ...PLAN_URL, ...REFS_URL };
const writeRefs = createSerializer(REFS_URL);

interface Followed {
  /** They change in the same render as the names in the address, so the two always agree. */
  datasets: Dataset[] | undefined;
  error: Error | null;
  hidden: string | undefined;
}

/** The datasets. It keeps the names in the address, and in the `given` query that stands behind it, up to date. */
export function useFollowedDatasets(given?: string): Followed {
  const queryClient = useQueryClient();
  const [url, setUrl] = useQueryStates(ADDRESS);
  const { datasets: newest, error } = useDatasets();
  const { saved, failure } = useSavedPlan(url);
  const opened = saved?.opened;
  const [datasets, setDatasets] = useState<Dataset[]>();
  const [hidden, setHidden] = useState(given);

  const follow = useEffectEvent((now: Dataset[]) => {
    const request = toSearchRequest(url);
    const asked = request && !url.fresh ? toPlanRequest(request, url) : undefined;
    const reading = opened && asked && findSavedReading(asked, opened, now);
    const wasAsSaved = opened && asked && datasets && isSamePlan(asked, readSavedRequest(opened, datasets));
    // A saved request follows only its own datasets, and its address must keep in step with it.
    const followed = wasAsSaved ? findOwnDatasets(opened, now) : now;
    const map = (!datasets && reading) || followRenames(datasets ?? [], followed, opened);

    const refs = mapAddressRefs(url, map);
    if (writeRefs(refs) !== writeRefs(mapAddressRefs(url, (_, ref) => ref))) void setUrl(refs, { history: "replace" });
    // The user has chosen the dataset that took a name from the plan's own. Unmarked, a reload would undo that.
    else if (reading && !usesOwnDatasets(asked, opened, now)) void setUrl({ fresh: true });
    if (hidden) setHidden(mapQueryRefs(hidden, map));

    const isRenamed = now.some(({ id, name }) => datasets?.some((old) => old.id === id && old.name !== name));
    if (isRenamed) void refreshLists(queryClient);
    // The same question about the same rows now has another answer.
    const hasNewColumnNames = now.some(({ id, columnNames = {} }) =>
      datasets?.some((old) => old.id === id && hashKey([old.columnNames ?? {}]) !== hashKey([columnNames])),
    );
    if (hasNewColumnNames) void queryClient.invalidateQueries();
    setDatasets(now);
  });
  // What the names in an address mean can depend on its saved plan.
  const isKnown = url.plan === null || !!saved || !!failure;
  // biome-ignore lint/correctness/useExhaustiveDependencies: Back can bring an address with old names
  useEffect(() => {
    if (newest && isKnown) follow(newest);
  }, [
    newest,
    isKnown,
    url.billboards,
    url.places,
    url.where,
    url.exclude,
    url.pin,
    url.ban,
    url.price,
    url.picked,
    url.spend,
    url.approve,
    url.from,
    url.us,
    url.them,
  ]);
  return { datasets, error, hidden };
}
