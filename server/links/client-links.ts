import { createHmac, randomBytes } from "node:crypto";
import type { ClientLink, LinkChange, NewLink } from "@/lib/client-link";
import { Refusal } from "@/lib/refusal";
import type { Question } from "@/lib/search-request";
import type { Versus } from "@/lib/versus";
import { buildCatalogue, findDataset, snapshotEntry } from "../datasets/catalogue";
import { loadPlan } from "../plan/load-plan";
import { findRevision } from "../plan/plan-records";
import { commit, unlessRepeated } from "../records/commit";
import { type Records, readRecords } from "../records/read-records";
import type { LinkedCoverage, LinkRecord } from "../records/record-types";
import { prepareMove } from "../review/move-review";
import { resolveScope, takeSnapshot } from "../search";
import { sha256 } from "../sha256";
import { resolveVersus } from "../versus/resolve-versus";
import { describeLink, findLink, hasList, linksToPlan, mapLinkedRefs, nameLink } from "./link-records";

const randomText = (): string => randomBytes(24).toString("base64url");

/** The link's path cannot be had again, except by repeating the very request. */
export async function createLink(
  { label, shows, units, expires, mapOnly, title, vendors, markup }: NewLink,
  requestId?: string,
): Promise<{ id: string; path: string; hasList: boolean }> {
  // The receipt holds only the salt, so the token is stored nowhere.
  const secret = requestId ?? randomText();
  const tokenFrom = (salt: string): string =>
    createHmac("sha256", salt).update(secret).digest("base64url").slice(0, 32);
  const made = await unlessRepeated(requestId, async () => {
    requireFuture(expires);
    const checked = "plan" in shows ? shows : await checkCoverage(shows);
    return commit((records, write) => {
      const salt = randomText();
      if ("plan" in checked) findRevision(records, checked.plan.id, checked.plan.revision);
      const link: LinkRecord = {
        ...{ id: sha256(tokenFrom(salt)), label, units, expires, enabled: true, createdAt: write.stamp.at },
        createdBy: write.stamp.by,
        shows: "plan" in checked ? checked : keepPlaces(records, checked),
        listing: "plan" in checked && !mapOnly ? { title, vendors, markup } : undefined,
      };
      write.put("link", link.id, link);
      write.log(`Made ${nameLink(records, link)}${markup ? ", with prices" : ""}`);
      return { salt, hasList: hasList(records, link) };
    }, requestId);
  });
  const token = tokenFrom(made.salt);
  return { id: sha256(token), path: `/link/${token}`, hasList: made.hasList };
}

function requireFuture(expires: string | null | undefined): void {
  if (expires && Date.parse(expires) <= Date.now()) throw new Refusal("A link's expiry must be in the future.");
}

type Coverage = { question: Question; versus?: Versus | undefined };

/** Refuses what the client could not open, and names the rows on which it was checked. */
async function checkCoverage({ question: asked, versus }: Coverage): Promise<Coverage> {
  const question = { ...asked, snapshot: takeSnapshot(await resolveScope(asked)) };
  if (versus) await resolveVersus(question, versus);
  return { question, versus };
}

function keepPlaces(records: Records, { question: { snapshot, ...question }, versus }: Coverage): LinkedCoverage {
  const catalogue = buildCatalogue(records);
  const places = snapshotEntry(findDataset(catalogue, "places", question.places, snapshot));
  // A side's dataset may lie outside the search, and so outside its snapshot.
  const isSearched = (kind: string, ref: string): boolean => kind === "places" || question.billboards.includes(ref);
  const kept = mapLinkedRefs(
    { question, versus, places },
    (kind, ref) => findDataset(catalogue, kind, ref, isSearched(kind, ref) ? snapshot : undefined).id,
  );
  // A snapshot outlasts a deletion for a while, but a link must not.
  mapLinkedRefs(kept, (kind, id) => findDataset(catalogue, kind, id).id);
  return kept;
}

export async function changeLink(
  { id, enabled, expires, refresh, version, revision }: LinkChange,
  requestId?: string,
): Promise<ClientLink> {
  requireFuture(expires);
  const seen = await readRecords();
  const before = findLink(seen, id);
  const { shows } = before;
  const today = refresh && "question" in shows ? await checkCoverage(shows) : undefined;
  const next = refresh && "plan" in shows ? findRevision(seen, shows.plan.id, revision) : undefined;
  const move = next && (await prepareMove(before, await loadPlan({ saved: next.id, revision: next.revision })));
  await commit((records, write) => {
    const link = findLink(records, id);
    const changed = { ...link, enabled: enabled ?? link.enabled };
    if (expires !== undefined) changed.expires = expires ?? undefined;
    if (today) changed.shows = keepPlaces(records, today);
    else if (move) changed.shows = move(records, write, next.revision);
    if (version !== undefined && "places" in changed.shows && !changed.shows.places?.startsWith(`${version}.`))
      throw new Refusal("These places have just been imported again. Check them, and refresh once more.", "stale");
    write.put("link", id, changed);
    const done = [
      enabled !== undefined && (enabled ? "turned on" : "turned off"),
      expires !== undefined && "new expiry",
      refresh && "refreshed",
    ].filter(Boolean);
    if (done.length > 0) write.log(`Changed ${nameLink(records, link)}: ${done.join(", ")}`);
  }, requestId);
  const records = await readRecords();
  return describeLink(records, findLink(records, id));
}

/** A second time is no fault. Its reviews stay with their plan. */
export function revokeLink({ id }: { id: string }): Promise<void> {
  return commit((records, write) => {
    const link = records.get("link", id);
    if (!link) return;
    write.remove("link", id);
    write.log(`Revoked ${nameLink(records, link)}`);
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
