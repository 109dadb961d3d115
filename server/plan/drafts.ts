import PQueue from "p-queue";
import { DAY_MS } from "@/lib/availability";
import { findByRef, type MapRef, mapPlanRefs, toCurrentName } from "@/lib/dataset-refs";
import { formatCount } from "@/lib/format";
import type { Plan } from "@/lib/plan";
import type { PlanRequest } from "@/lib/plan-request";
import { Refusal } from "@/lib/refusal";
import type { PlanDataset } from "@/lib/saved-plan";
import { processWide } from "../process-wide";
import { commit } from "../records/commit";
import { handOver, holding, randomNumber } from "../records/jobs";
import { type Records, readRecords } from "../records/read-records";
import type { DraftRecord } from "../records/record-types";
import { datasetsInScope, resolveScope, takeSnapshot } from "../search";
import { sha256 } from "../sha256";
import { loadPlan } from "./load-plan";
import { type PlanBody, storeBody, writeTerms } from "./plan-bodies";
import { findRevision } from "./plan-records";
import { solvePlan } from "./solve-plan";

const MAX_PLACES = 250_000;
const MAX_WAITING = 20;
const MAX_DRAFTS = 5000;
const HOUR_MS = 3_600_000;

/** A "first" plan is a good one to show while the "best" is sought. Plans that only price a clause are made "aside". */
type Purpose = "first" | "best" | "aside";

const queues = processWide("solving", () => ({
  own: new PQueue({ concurrency: 1 }),
  aside: new PQueue({ concurrency: 1 }),
}));

/** On the hour, so that asking again seldom writes, and old drafts leave the disk in batches. */
const expiry = (): number => Math.ceil((Date.now() + DAY_MS) / HOUR_MS) * HOUR_MS;

/** Solves a plan and stores it, since solving again may give another. The same request on the same rows gets the same draft. */
export async function draftPlan(
  given: PlanRequest,
  signal?: AbortSignal,
  purpose: Purpose = "best",
): Promise<{ draft: string; plan: Plan; isFinal: boolean }> {
  const asked = await fixRevision(given);
  const scope = await resolveScope(asked, signal);
  if (scope.circles.count > MAX_PLACES)
    throw new Refusal(
      `A plan takes at most ${formatCount(MAX_PLACES)} places. Choose a brand or a category, or filter the places.`,
    );
  const used = datasetsInScope(scope);
  const aliases = scope.billboardSets.flatMap(({ id, name, formerNames }) => [id, name, ...formerNames]);
  const request = mapPlanRefs({ ...asked, snapshot: undefined }, toCurrentName(used), aliases);
  const toId: MapRef = (kind, name) => findByRef(used, kind, name)?.id ?? name;
  const settings = used.map(({ columnNames, terms }) => [columnNames, terms]);
  const key = sha256(JSON.stringify([mapPlanRefs(request, toId), takeSnapshot(scope), scope.currency, settings]));
  const datasets = [...new Map(used.map(({ kind, id, name }) => [id, { kind, id, name }])).values()];

  const terms = writeTerms(scope);
  const firstKey = `first ${key}`;
  const find = async (): Promise<Found | undefined> => {
    const best = await renewDraft(key);
    const body = best ?? (purpose === "first" ? await renewDraft(firstKey) : undefined);
    return body === undefined ? undefined : { body, isFinal: best !== undefined };
  };
  const solve = async (): Promise<Found> => {
    const { isFinal, ...solved } = await solvePlan(scope, request, purpose === "first" ? "quick" : "full", signal);
    return { isFinal, body: await storeDraft(isFinal ? key : firstKey, datasets, { request, terms, ...solved }) };
  };
  const { body, isFinal } = (await find()) ?? (await waitForTurn(purpose, async () => (await find()) ?? solve()));
  return { draft: String(body), isFinal, plan: (await loadPlan({ draft: String(body) })).plan };
}

type Found = { body: number; isFinal: boolean };

/** A revision of a saved plan must mean the same once that plan has been saved again. */
async function fixRevision(asked: PlanRequest): Promise<PlanRequest> {
  const { from } = asked;
  if (!from || !("saved" in from) || from.revision) return asked;
  return { ...asked, from: { ...from, revision: findRevision(await readRecords(), from.saved).revision } };
}

function waitForTurn(purpose: Purpose, solve: () => Promise<Found>): Promise<Found> {
  const queue = purpose === "aside" ? queues.aside : queues.own;
  if (queue.size >= MAX_WAITING)
    throw new Refusal("Nearboard is busy with other plans. Try again in a moment.", "busy");
  return queue.add(solve, { priority: Number(purpose === "first") });
}

async function renewDraft(key: string): Promise<number | undefined> {
  const find = (records: Records): DraftRecord | undefined => records.all("draft").find((draft) => draft.key === key);
  const known = find(await readRecords());
  if (!known || known.expiresAt >= expiry()) return known?.body;
  return commit((records, write) => {
    const draft = find(records);
    if (draft) write.put("draft", draft.body, { ...draft, expiresAt: expiry() });
    return draft?.body;
  });
}

function storeDraft(key: string, datasets: PlanDataset[], content: PlanBody): Promise<number> {
  const body = randomNumber();
  return holding([body], async () => {
    await storeBody(body, content);
    return commit((records, write) => {
      handOver(records, write, [body]);
      for (const oldest of records.all("draft").slice(0, 1 - MAX_DRAFTS)) write.remove("draft", oldest.body);
      write.put("draft", body, { body, key, datasets, expiresAt: expiry() });
      return body;
    });
  });
}
