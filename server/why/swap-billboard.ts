import { isNamed, matchNames, qualifiedId } from "@/lib/billboard-choice";
import type { Swapped, SwapRequest } from "@/lib/by-place";
import { describeObstacle } from "@/lib/describe-swap";
import { formatCount } from "@/lib/format";
import type { Lock } from "@/lib/plan-lock";
import { planRequestSchema } from "@/lib/plan-request";
import { MAX_SENT } from "@/lib/plan-revision";
import { Refusal } from "@/lib/refusal";
import { type Billboard, billboardRef } from "@/lib/search-result";
import { draftPlan } from "../plan/drafts";
import { listNamesakes } from "../plan/find-listed";
import { toRowRef } from "../plan/sent-plan";
import { findBars } from "./find-bars";
import { loadOffers } from "./load-offers";
import { findIndex, type OpenPlan, openPlan, requireIndex } from "./open-plan";
import { prepareSwaps } from "./weigh-swaps";

/** The lock that gives the same plan but for one billboard. */
export async function swapBillboard({ plan: source, add, drop }: SwapRequest, signal?: AbortSignal): Promise<Swapped> {
  const open = await openPlan(source, signal);
  const { body } = open;
  const at = drop ? requireIndex(body, drop) : body.plan.billboards.length;
  if (findIndex(body, add) >= 0) throw new Refusal("That billboard is already in this plan.");
  if (body.plan.billboards.length >= MAX_SENT)
    throw new Refusal(`Swaps take a plan of fewer than ${formatCount(MAX_SENT)} billboards. Pin or ban instead.`);
  const [[added], dropped] = await Promise.all([
    loadOffers(open, [add], signal),
    loadOffers(open, drop ? [drop] : [], signal),
  ]);
  if (!added || (await findBars(open, [added], signal)).size > 0)
    throw new Refusal("This plan cannot buy that billboard.");
  const [obstacle] = (await prepareSwaps(open, [added, ...dropped], signal))(added, dropped[0]).obstacles;
  if (obstacle) throw new Refusal(`${describeObstacle(obstacle, body.plan.currency)}.`);

  const billboards = (body.plan.billboards as Billboard[]).toSpliced(at, 1, added);
  const swapped = { lock: await writeLock(open, billboards, added, signal), pins: liftPin(open, dropped[0]) };
  await requireExact(open, swapped, billboards, signal);
  return swapped;
}

/** The brief spells ids as the inventory does, and keeps those that it does not know among the idle. */
function liftPin({ brief: { request, idle } }: OpenPlan, dropped: Billboard | undefined): string[] | undefined {
  const left = request.pins.filter((name) => !dropped || !isNamed(dropped, name));
  return left.length < request.pins.length ? [...new Set([...left, ...idle.idlePins])] : undefined;
}

async function writeLock(
  { body: { request }, scope }: OpenPlan,
  billboards: Billboard[],
  added: Billboard,
  signal?: AbortSignal,
): Promise<Lock> {
  const counts = new Map<string, number>();
  for (const { version, id } of await listNamesakes(scope, billboards, signal))
    counts.set(`${version} ${id}`, (counts.get(`${version} ${id}`) ?? 0) + 1);
  const wasChosen = matchNames(request.lock?.billboards.filter(({ isChosen }) => isChosen).map(qualifiedId) ?? []);
  return {
    budget: request.budget,
    goal: request.goal,
    billboards: billboards.map((billboard) => {
      const { dataset, id, lat, lon, key } = billboard;
      const isRepeated = counts.get(`${toRowRef(scope, billboard).version} ${id}`) !== 1;
      const isChosen = billboard === added || wasChosen(billboard);
      return { dataset, id, ...(isRepeated && { lat, lon, key }), ...(isChosen && { isChosen }) };
    }),
  };
}

/** Solves it before the planner sees it, so that a swap never moves anything else. The screen then finds that draft. */
async function requireExact(
  { body: { request, plan }, source }: OpenPlan,
  { lock, pins = request.pins }: Swapped,
  billboards: Billboard[],
  signal?: AbortSignal,
): Promise<void> {
  const from = request.from && "saved" in source ? source : request.from;
  const locked = planRequestSchema.parse({ ...request, pins, from, lock, snapshot: plan.snapshot });
  const solved = (await draftPlan(locked, signal, "first")).plan.billboards;
  if (String(solved.map(billboardRef)) !== String(billboards.map(billboardRef)))
    throw new Refusal("The brief cannot hold that change without moving other billboards, so nothing was changed.");
}
