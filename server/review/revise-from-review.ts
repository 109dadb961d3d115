import type { ValidInput } from "@/lib/contracts";
import { toFigures } from "@/lib/plan";
import { planRequestSchema } from "@/lib/plan-request";
import { Refusal } from "@/lib/refusal";
import type { Revised } from "@/lib/review";
import { validate } from "@/lib/validate";
import { followBillboards } from "../client/follow-billboards";
import { findLink, nameLink } from "../links/link-records";
import { draftPlan } from "../plan/drafts";
import { loadPlan } from "../plan/load-plan";
import { loadBody } from "../plan/plan-bodies";
import { countSharedPlaces } from "../plan/plan-changes";
import { findDraft, findRevision } from "../plan/plan-records";
import { putRevision, requireLatest } from "../plan/saved-plans";
import { commit, unlessRepeated } from "../records/commit";
import { readRecords } from "../records/read-records";
import { listReviews } from "./list-reviews";
import { prepareMove } from "./move-review";
import { findReview } from "./review-records";
import { requestRevision } from "./revision-request";

/** Solves on today's data. One commit then saves the revision and moves the link, with its decisions, on to it. */
export function reviseFromReview(
  { id, link: linkId, revision }: ValidInput<"reviseFromReview">,
  requestId?: string,
  signal?: AbortSignal,
): Promise<Revised> {
  return unlessRepeated(requestId, async () => {
    const seen = await readRecords();
    const ref = findRevision(seen, id, revision);
    requireLatest(seen, ref);
    const [open, other] = (await listReviews(id)).filter(
      ({ link, toReplace }) => toReplace > 0 && (linkId ?? link.id) === link.id,
    );
    if (!open) return { plan: { id, revision: ref.revision }, added: 0, dropped: 0, lostApprovals: 0, unseenPlaces: 0 };
    if (other) throw new Refusal("Several of this plan's links have rejections. Name one as link.");
    const link = findLink(seen, open.link.id);
    const shown = await loadPlan({ saved: id, revision: open.plan.revision });
    const latest = { ...(await loadPlan({ saved: id, revision: ref.revision })), ref };
    const review = findReview(seen, link, open.plan);
    const { request } = requestRevision(review, shown, latest);
    // A revision that the link never showed may have dropped some of these already.
    const approved = shown.plan.billboards.filter((_, index) => review.decisions[index]?.verdict === "approved");

    const { draft } = await draftPlan(validate(planRequestSchema, request), signal);
    const [revised, stored] = await Promise.all([loadPlan({ draft }), loadBody(Number(draft))]);
    const move = await prepareMove(link, revised);
    const { billboards, changes, places } = revised.plan;
    const outcome = {
      added: changes?.added.length ?? 0,
      dropped: changes?.dropped.length ?? 0,
      lostApprovals: followBillboards(billboards, approved).filter((index) => index === undefined).length,
      // The file behind the dataset's name may be another client's by now.
      unseenPlaces: places - countSharedPlaces(shown, revised),
    };
    return commit((records, write) => {
      requireLatest(records, ref);
      const { body, datasets } = findDraft(records, draft);
      const next = { id, revision: ref.revision + 1, name: ref.name };
      const saved = putRevision(write, {
        ...next,
        body,
        datasets,
        request: stored.request,
        figures: toFigures(stored.plan),
      });
      if (outcome.unseenPlaces === 0) {
        write.put("link", link.id, { ...findLink(records, link.id), shows: move(records, write, saved.revision) });
        write.log(`Saved revision ${saved.revision}, and showed it through ${nameLink(records, link)}`);
      }
      return { plan: saved, ...outcome };
    }, requestId);
  });
}
