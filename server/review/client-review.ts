// All that a client link can write.

import { RateLimiterMemory } from "rate-limiter-flexible";
import type { ValidInput } from "@/lib/contracts";
import { type ClientReview, type DecisionChange, listVerdicts } from "@/lib/review";
import { nameLink } from "../links/link-records";
import { findIndex, type OpenList, openList, refuseRevised } from "../links/open-list";
import { ClientRefusal, requireLive, throughLink } from "../links/through-link";
import { withAuthor } from "../records/author";
import { commit, type Write } from "../records/commit";
import type { Records } from "../records/read-records";
import type { ReviewRecord } from "../records/record-types";
import { findReview, getShownRevision, putReview } from "./review-records";

/** For each link. A page sends what was decided meanwhile in one request, so a quick client stays below this. */
export const WRITES_PER_MINUTE = 120;
const MAX_COMMENTS_LENGTH = 100_000;

const writes = new RateLimiterMemory({ points: WRITES_PER_MINUTE, duration: 60 });

export function readReview({ token }: { token: string }): Promise<ClientReview> {
  return throughLink(token, async (link, records) => {
    const list = await openList(link, records);
    return toClientReview(list, findReview(records, link, list.plan));
  });
}

export function decide({ changes, by, ...link }: ValidInput<"linkDecide">): Promise<ClientReview> {
  return changeReview(link, (review, list) => applyChanges(review, list, changes, by));
}

export function submit({ note, approvesRest, by, seen, ...link }: ValidInput<"linkSubmit">): Promise<ClientReview> {
  return changeReview(link, (review, list) => {
    if (seen !== undefined && seen !== listVerdicts(toClientReview(list, review)))
      throw new ClientRefusal(
        "The decisions have just changed, perhaps by a colleague. Check them, and submit again.",
        "conflict",
      );
    const rest = [...list.indexes].filter(([, index]) => approvesRest && !review.decisions[index]?.verdict);
    const changes = rest.map(([number]): DecisionChange => ({ number, verdict: "approved" }));
    return { ...applyChanges(review, list, changes, by), submission: { by, at: new Date().toISOString(), note } };
  });
}

function applyChanges(review: ReviewRecord, list: OpenList, changes: DecisionChange[], by: string): ReviewRecord {
  const decisions = { ...review.decisions };
  const at = new Date().toISOString();
  for (const change of changes) {
    const index = findIndex(list, change.number);
    let decision = decisions[index] ?? { verdict: null, by, at };
    const { verdict = decision.verdict, comment: text = decision.comment?.text ?? "" } = change;
    if (verdict !== decision.verdict) decision = { ...decision, verdict, by, at };
    if (text !== (decision.comment?.text ?? ""))
      decision = { ...decision, comment: text ? { text, by, at } : undefined };
    decisions[index] = decision;
  }
  if (Object.values(decisions).reduce((sum, { comment }) => sum + (comment?.text.length ?? 0), 0) > MAX_COMMENTS_LENGTH)
    throw new ClientRefusal("This review has no room for more comments. Shorten some of the others.");
  return { ...review, decisions };
}

function changeReview(
  { token, edition }: Record<"token" | "edition", string>,
  change: (review: ReviewRecord, list: OpenList) => ReviewRecord,
): Promise<ClientReview> {
  return throughLink(token, async (link, seen) => {
    await writes.consume(link.id).catch(() => {
      throw new ClientRefusal("Too many changes are being made through this link. Wait a minute.", "busy");
    });
    const list = await openList(link, seen, edition);
    const save = (records: Records, write: Write): ClientReview => {
      if (getShownRevision(requireLive(records, link.id)) !== list.plan.revision) throw refuseRevised();
      const review = findReview(records, link, list.plan);
      const changed = change(review, list);
      putReview(write, changed);
      if (changed.submission !== review.submission)
        write.log(`Submitted a review as “${changed.submission?.by}”, through ${nameLink(records, link)}`);
      return toClientReview(list, changed);
    };
    return withAuthor("the client", () => commit(save));
  });
}

function toClientReview({ edition, indexes }: OpenList, review: ReviewRecord): ClientReview {
  const byNumber = <Value>(byIndex: Record<number, Value>): Record<number, Value> =>
    Object.fromEntries([...indexes].flatMap(([number, index]) => (byIndex[index] ? [[number, byIndex[index]]] : [])));
  const { decisions, news, removed, submission } = review;
  return { edition, decisions: byNumber(decisions), news: byNumber(news), removed, submission };
}
