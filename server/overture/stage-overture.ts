import { counted } from "@/lib/format";
import type { ReadOptions } from "@/lib/import-options";
import { describeNotFound, type OvertureQuery, type OvertureReport } from "@/lib/overture";
import { Refusal } from "@/lib/refusal";
import { inBatches } from "../ingest/formats/in-batches";
import type { ImportControls } from "../ingest/import-controls";
import { stageTable } from "../ingest/import-table";
import type { Cell, Row, RowBatch } from "../ingest/table";
import type { Staged } from "../records/record-types";
import type { Region } from "./find-region";
import { findRelease } from "./find-release";
import { type ChosenPlace, PlaceChooser } from "./place-chooser";
import { readPlaces } from "./read-places";

const HEADERS = [
  "id",
  "name",
  "lat",
  "lon",
  "brand",
  "category",
  "market",
  "address",
  "region",
  "postcode",
  "confidence",
];
/** In Overture, a lone shop on a far island is real, and not a typing error. */
const OPTIONS: ReadOptions = { kind: "places", map: {}, strays: "keep" };

/** As docs.overturemaps.org/attribution asks. */
const writeCredit = (release: string): string =>
  `Includes places from the Overture Maps Foundation (overturemaps.org), release ${release}, under CDLA Permissive 2.0; in part © Foursquare Labs, Inc., under Apache 2.0.`;

function toCells({ place, brand, category }: ChosenPlace): Cell[] {
  const [lon = "", lat = ""] = place.geometry?.coordinates ?? [];
  const { freeform, locality, region, postcode } = place.addresses?.[0] ?? {};
  const confidence = typeof place.confidence === "number" ? Math.round(100 * place.confidence) / 100 : "";
  const cells = [
    place.id,
    place.names?.primary,
    lat,
    lon,
    brand,
    category,
    locality,
    freeform,
    region,
    postcode,
    confidence,
  ];
  return cells.map((cell) => cell ?? "");
}

/** Stores the latest release's places under a held version, ready to be published. */
export async function stageOverture(
  query: OvertureQuery,
  region: Region,
  name: string,
  version: number,
  controls: ImportControls,
): Promise<Staged> {
  const release = await findRelease(controls.signal);
  const chooser = new PlaceChooser(query, region);
  const report = (): OvertureReport => ({ release: release.name, ...chooser.report() });
  let line = 0;
  function* toBatches(chosen: ChosenPlace[], progress: number): Generator<RowBatch> {
    const rowAt = (index: number): Row => ({ line: ++line, cells: toCells(chosen[index] as ChosenPlace) });
    for (const rows of chosen.length > 0 ? inBatches(chosen.length, rowAt) : [[]]) yield { rows, progress };
  }
  async function* read(): AsyncGenerator<RowBatch> {
    for await (const { places, progress } of readPlaces(release, region, controls.signal))
      yield* toBatches(chooser.choose(places), progress);
    yield* toBatches(chooser.finish(), 1);
    if (line === 0) throw refuseEmpty(report());
  }
  const opened = {
    table: { headers: HEADERS, read },
    options: OPTIONS,
    source: `Overture ${release.name}`,
    isTrusted: true,
  };
  const staged = await stageTable(opened, name, version, controls);
  const credit = writeCredit(release.name);
  return {
    publication: { ...staged.publication, credit, overture: query },
    report: { ...staged.report, credit, overture: report() },
  };
}

function refuseEmpty(report: OvertureReport): Refusal {
  const { closed, lowConfidence, notFound } = report;
  if (closed + lowConfidence > 0)
    return new Refusal(
      `Overture has only ${counted(closed, "closed place")} and ${counted(lowConfidence, "place")} of low confidence for this.`,
    );
  return new Refusal(
    notFound.length > 0 ? describeNotFound(report) : "Overture has no places there. A box is west, south, east, north.",
  );
}
