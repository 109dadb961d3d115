import { createHmac, randomBytes } from "node:crypto";
import type { ClientLink, LinkChange, NewLink } from "@/lib/client-link";
import { mapQuestionRefs } from "@/lib/dataset-refs";
import { Refusal } from "@/lib/refusal";
import type { Question } from "@/lib/search-request";
import { buildCatalogue, findDataset, snapshotEntry } from "../datasets/catalogue";
import { findRevision } from "../plan/plan-records";
import { commit, unlessRepeated } from "../records/commit";
import { type Records, readRecords } from "../records/read-records";
import type { LinkedCoverage, LinkRecord } from "../records/record-types";
import { resolveScope, takeSnapshot } from "../search";
import { sha256 } from "../sha256";
import { describeLink, findLink, linksToPlan } from "./link-records";

const randomText = (): string => randomBytes(24).toString("base64url");

/** The link's path cannot be had again, except by repeating the very request. */
export async function createLink(
  { label, shows, units }: NewLink,
  requestId?: string,
): Promise<{ id: string; path: string }> {
  // The receipt holds only the salt, so the token is stored nowhere.
  const secret = requestId ?? randomText();
  const tokenFrom = (salt: string): string =>
    createHmac("sha256", salt).update(secret).digest("base64url").slice(0, 32);
  const salt = await unlessRepeated(requestId, async () => {
    const checked = "plan" in shows ? shows : { question: await checkQuestion(shows.question) };
    return commit((records, write) => {
      const salt = randomText();
      const link = { id: sha256(tokenFrom(salt)), label, units, enabled: true, createdAt: new Date().toISOString() };
      if ("plan" in checked) findRevision(records, checked.plan.id, checked.plan.revision);
      write.put("link", link.id, {
        ...link,
        shows: "plan" in checked ? checked : keepPlaces(records, checked.question),
      });
      return salt;
    }, requestId);
  });
  return { id: sha256(tokenFrom(salt)), path: `/link/${tokenFrom(salt)}` };
}

/** Refuses a question that the client could not open, and names the rows on which it was checked. */
async function checkQuestion(question: Question): Promise<Question> {
  return { ...question, snapshot: takeSnapshot(await resolveScope(question)) };
}

function keepPlaces(records: Records, { snapshot, ...asked }: Question): LinkedCoverage {
  const catalogue = buildCatalogue(records);
  const kept = {
    question: mapQuestionRefs(asked, (kind, ref) => findDataset(catalogue, kind, ref, snapshot).id),
    places: snapshotEntry(findDataset(catalogue, "places", asked.places, snapshot)),
  };
  // A snapshot outlasts a deletion for a while, but a link must not.
  mapQuestionRefs(kept.question, (kind, id) => findDataset(catalogue, kind, id).id);
  return kept;
}

export async function changeLink(
  { id, enabled, refresh, version, revision }: LinkChange,
  requestId?: string,
): Promise<ClientLink> {
  const { shows: before } = findLink(await readRecords(), id);
  const today = refresh && "question" in before ? await checkQuestion(before.question) : undefined;
  return commit((records, write) => {
    const link = findLink(records, id);
    const changed = { ...link, enabled: enabled ?? link.enabled };
    if (today) changed.shows = keepPlaces(records, today);
    else if (refresh && "plan" in before)
      changed.shows = {
        plan: { id: before.plan.id, revision: findRevision(records, before.plan.id, revision).revision },
      };
    if (version !== undefined && "places" in changed.shows && !changed.shows.places?.startsWith(`${version}.`))
      throw new Refusal("These places have just been imported again. Check them, and refresh once more.", "stale");
    write.put("link", id, changed);
    return describeLink(records, changed);
  }, requestId);
}

/** A second time is no fault. */
export function revokeLink({ id }: { id: string }): Promise<void> {
  return commit((records, write) => {
    if (records.get("link", id)) write.remove("link", id);
  });
}

function describeAll(records: Records, links: LinkRecord[]): ClientLink[] {
  return links
    .sort((a, b) => Date.parse(b.createdAt) - Date.parse(a.createdAt))
    .map((link) => describeLink(records, link));
}

/** Newest first. */
export async function listLinks(): Promise<ClientLink[]> {
  const records = await readRecords();
  return describeAll(records, records.all("link"));
}

export async function listPlanLinks(id: string): Promise<ClientLink[]> {
  const records = await readRecords();
  return describeAll(records, linksToPlan(records, findRevision(records, id).id));
}
