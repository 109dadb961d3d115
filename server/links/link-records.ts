import type { ClientLink } from "@/lib/client-link";
import { type MapRef, mapQuestionRefs } from "@/lib/dataset-refs";
import { Refusal } from "@/lib/refusal";
import { MAX_REVIEWED, tallyReview } from "@/lib/review";
import type { Question } from "@/lib/search-request";
import { addSides, mapVersusRefs } from "@/lib/versus";
import { buildCatalogue, currentDatasets, findDataset, snapshotEntry } from "../datasets/catalogue";
import { findRevision } from "../plan/plan-records";
import type { Records } from "../records/read-records";
import type { LinkedCoverage, LinkRecord } from "../records/record-types";
import { findReview, isBlank } from "../review/review-records";

export function findLink(records: Records, id: string): LinkRecord {
  const link = records.get("link", id);
  if (!link) throw new Refusal("This link has been revoked.", "not-found");
  return link;
}

export const linksToPlan = (records: Records, id: string): LinkRecord[] =>
  records.all("link").filter(({ shows }) => "plan" in shows && shows.plan.id === id);

export function linksToDataset(records: Records, id: string): LinkRecord[] {
  const uses = ({ billboards, places, exclusions }: LinkedCoverage["question"]): boolean =>
    [...billboards, places, ...exclusions.map((exclusion) => exclusion.places)].includes(id);
  return records
    .all("link")
    .filter(
      ({ shows }) =>
        "question" in shows && uses(shows.versus ? addSides(shows.question, shows.versus) : shows.question),
    );
}

export function mapLinkedRefs<Linked extends Omit<LinkedCoverage, "places">>(linked: Linked, map: MapRef): Linked {
  const { question, versus } = linked;
  return { ...linked, question: mapQuestionRefs(question, map), versus: versus && mapVersusRefs(versus, map) };
}

export const hasList = (records: Records, { shows, listing }: LinkRecord): boolean =>
  !!listing &&
  "plan" in shows &&
  findRevision(records, shows.plan.id, shows.plan.revision).figures.billboardCount <= MAX_REVIEWED;

/** For the audit log, in which a search for a plan should find its links too. */
export function nameLink(records: Records, { label, shows }: LinkRecord): string {
  const subject =
    "plan" in shows
      ? `the plan “${findRevision(records, shows.plan.id).name}”`
      : `coverage of “${records.get("dataset", shows.question.places)?.name ?? ""}”`;
  return `the client link “${label}” to ${subject}`;
}

export function describeLink(records: Records, stored: LinkRecord): ClientLink {
  const { id, label, createdAt, createdBy, enabled, expires, shows } = stored;
  const link = { id, label, createdAt, createdBy, enabled, expires };
  if ("plan" in shows) {
    const latest = findRevision(records, shows.plan.id);
    const shown = findRevision(records, shows.plan.id, shows.plan.revision);
    // A rename adds a revision, but changes nothing that a client sees.
    const outdated = latest.body !== shown.body;
    const found = findReview(records, stored, shows.plan);
    const review = isBlank(found) ? undefined : tallyReview(found, shown.figures.billboardCount);
    const listing = hasList(records, stored) ? stored.listing : undefined;
    return { ...link, kind: "plan", plan: shows.plan, subject: latest.name, outdated, listing, review };
  }
  const places = currentDatasets(buildCatalogue(records)).find((dataset) => dataset.id === shows.question.places);
  const outdated = !places || snapshotEntry(places) !== shows.places;
  const comparison = shows.versus && { rivalName: shows.versus.rivalName };
  return { ...link, kind: "coverage", subject: places?.name ?? "", outdated, comparison };
}

/** A link's question on the places that it keeps, and on today's billboards and exclusions. */
export function linkedQuestion(records: Records, { question, places }: LinkedCoverage): Question {
  if (!places) throw new Refusal("This link's places are no longer stored.", "not-found");
  const catalogue = buildCatalogue(records);
  const others = [
    ...question.billboards.map((id) => findDataset(catalogue, "billboards", id)),
    ...question.exclusions.map((exclusion) => findDataset(catalogue, "places", exclusion.places)),
  ];
  return { ...question, snapshot: [places, ...others.filter(({ id }) => id !== question.places).map(snapshotEntry)] };
}
