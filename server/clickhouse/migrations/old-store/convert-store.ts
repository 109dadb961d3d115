import { randomInt } from "node:crypto";
import type { DatasetKind } from "@/lib/dataset-kind";
import { findByRef, mapQuestionRefs } from "@/lib/dataset-refs";
import type { Filter } from "@/lib/filter";
import { holdsCircle } from "@/lib/geo/ring";
import type { PlanFigures } from "@/lib/plan";
import type { PlanRequest } from "@/lib/plan-request";
import type { PlanDataset, PlanRef } from "@/lib/saved-plan";
import type { Question } from "@/lib/search-request";
import type { LinkedCoverage, LinkRecord, PlanRevisionRecord, StoredRecord } from "../../../records/record-types";
import { sha256 } from "../../../sha256";
import { compareText, type OldSave, type OldStore, toSeconds } from "./old-store";
import { listOldEdits, settleEdits } from "./settle-edits";
import { deriveDatasetId, type TracedDataset, traceDatasets } from "./trace-datasets";

const PRESENTATION_MS = 365 * 86_400_000;

export interface Conversion {
  records: StoredRecord[];
  /** Versions whose rows must be copied before the records are stored. */
  copies: { from: number; to: number }[];
  /** The revisions that need a body, by the `save` of their old row. */
  saves: Map<string, PlanRevisionRecord>;
}

/** A dataset that has not been deleted. `snapshotEntry` is its `version.revision` in the records. */
type LiveDataset = TracedDataset & { snapshotEntry: string };

/** Turns what schemas 3 and 4 stored into records, for the migration and for old backups. It writes nothing. */
export function convertStore(old: OldStore): Conversion {
  const { records, copies, saves }: Conversion = { records: [], copies: [], saves: new Map() };
  const traced = traceDatasets(old.catalogue);
  const live: LiveDataset[] = [];
  const taken = new Set<number>();

  for (const dataset of traced.filter(({ isDeleted }) => !isDeleted)) {
    const { id, kind, name, formerNames } = dataset;
    const { version: from, publishedAt, importedRows, rejected, synthetic, currency, source } = dataset.latest;
    const { extraColumns, reachRange, costRange } = dataset.latest;
    const facts = { kind, importedRows, rejected, synthetic, currency, source, extraColumns, reachRange, costRange };
    // A second dataset on one version gets rows of its own. The number is random, so two attempts never mix theirs.
    const version = taken.has(from) ? randomInt(1, 2 ** 48) : from;
    if (version !== from) copies.push({ from, to: version });
    taken.add(from);
    const edits = settleEdits(listOldEdits(old.edits, from));
    records.push(
      { kind: "dataset", id, value: { id, kind, name, formerNames, version } },
      {
        kind: "version",
        id: String(version),
        value: { ...facts, version, datasetId: id, publishedAt: toSeconds(publishedAt) },
      },
    );
    for (const edit of edits)
      records.push({ kind: "edit", id: `${version}.${edit.revision}`, value: { ...edit, version } });
    live.push({ ...dataset, snapshotEntry: `${version}.${edits.length}` });
  }

  const revisions = new Set<string>();
  for (const save of listLivingSaves(old.plans)) {
    const value = convertSave(save, traced, live);
    saves.set(save.save, value);
    revisions.add(`${save.id}.${save.revision}`);
    records.push({ kind: "planRevision", id: `${save.id}.${save.revision}`, value });
  }

  const passed = new Set(old.links.filter(({ revoked }) => revoked).map(({ id }) => id));
  for (const { id, label, created_at, view } of old.links.toSorted((a, b) => compareText(a.created_at, b.created_at))) {
    if (passed.has(id)) continue;
    passed.add(id);
    const { units, shows }: Pick<LinkRecord, "units"> & { shows: { plan: PlanRef } | { question: Question } } =
      JSON.parse(view);
    if ("plan" in shows && !revisions.has(`${shows.plan.id}.${shows.plan.revision}`)) continue;
    const link = { id, label, createdAt: toSeconds(created_at), enabled: true, units };
    records.push({
      kind: "link",
      id,
      value: { ...link, shows: "plan" in shows ? shows : convertCoverage(shows.question, live) },
    });
  }

  for (const [id, query] of new Map(old.presentations.map(({ id, query }) => [id, query])))
    records.push({ kind: "presentation", id, value: { query, expiresAt: Date.now() + PRESENTATION_MS } });
  return { records, copies, saves };
}

/** Oldest first. Of two saves that claimed one revision the earlier won, and a plan's last revision could delete it. */
function listLivingSaves(plans: OldSave[]): OldSave[] {
  const winners = new Map<string, OldSave>();
  const latest = new Map<string, OldSave>();
  for (const save of plans.toSorted((a, b) => compareText(a.saved_at, b.saved_at) || compareText(a.save, b.save))) {
    if (winners.has(`${save.id}.${save.revision}`)) continue;
    winners.set(`${save.id}.${save.revision}`, save);
    if (save.revision > (latest.get(save.id)?.revision ?? 0)) latest.set(save.id, save);
  }
  return [...winners.values()].filter(({ id, deleted }) => !deleted && !latest.get(id)?.deleted);
}

function convertSave(save: OldSave, traced: TracedDataset[], live: LiveDataset[]): PlanRevisionRecord {
  const request = settleBounds<PlanRequest>(JSON.parse(save.request));
  // Schema 3 lacks these.
  const later = { idleBans: [], idlePrices: [], exact: !request.ring || holdsCircle(request.ring, request.radiusM) };
  const figures: PlanFigures = { ...later, ...JSON.parse(save.figures) };
  const versions = figures.snapshot.map((snapshotEntry) => Number.parseInt(snapshotEntry, 10));

  const datasets = new Map<string, PlanDataset>();
  for (const [index, { kind, name }] of listSnapshotNames(request).entries()) {
    const owners = traced.filter(({ history }) => history.some(({ version }) => version === versions[index]));
    const living = owners.filter(({ isDeleted }) => !isDeleted);
    const found = findByRef(living, kind, name) ?? living[0] ?? owners[0] ?? findByRef(live, kind, name);
    datasets.set(`${kind} ${name}`, { kind, name, id: found?.id ?? deriveDatasetId(kind, name, 0) });
  }
  const { id, name, revision } = save;
  // Revisions that differ only in name share a body, so that a link to the earlier is not out of date.
  const body = Number.parseInt(sha256(save.request + save.planHash).slice(0, 12), 16);
  return {
    id,
    name,
    revision,
    savedAt: toSeconds(save.saved_at),
    request,
    datasets: [...datasets.values()],
    figures,
    body,
  };
}

/** The datasets of a question, in the order of its snapshot. */
function listSnapshotNames({ billboards, places, exclusions }: Question): { kind: DatasetKind; name: string }[] {
  return [
    ...[...new Set(billboards)].map((name) => ({ kind: "billboards" as const, name })),
    ...[places, ...exclusions.map((exclusion) => exclusion.places)].map((name) => ({ kind: "places" as const, name })),
  ];
}

/** A link followed its names, so it is given the places that have the name or, after a mere rename, last had it. */
function convertCoverage(question: Question, live: LiveDataset[]): LinkedCoverage {
  const found = findByRef(live, "places", question.places);
  const isShown = found?.history.some(
    ({ name, version }) => name === question.places && version === found.latest.version,
  );
  return {
    question: mapQuestionRefs(
      settleBounds(question),
      (kind, name) => findByRef(live, kind, name)?.id ?? deriveDatasetId(kind, name, 0),
    ),
    places: isShown ? found?.snapshotEntry : undefined,
  };
}

/** Schema 3 read a bound such as 1.250 as a fraction. It is now refused as ambiguous, and 1.2500 is not. */
function settleBounds<Asked extends { filters: Filter[] }>(asked: Asked): Asked {
  const settle = (filter: Filter): Filter =>
    [">=", "<="].includes(filter.operator) && /^-?[1-9]\d{0,2}\.\d{3}$/.test(filter.value)
      ? { ...filter, value: `${filter.value}0` }
      : filter;
  return { ...asked, filters: asked.filters.map(settle) };
}
