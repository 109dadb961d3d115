import { decodeXML } from "entities";
import type { Geometry, Position } from "geojson";
import { Refusal } from "@/lib/refusal";
import { MAX_FEATURE_BYTES, MAX_READ_COLUMNS, refuseLarger, tooManyColumns } from "../limits";
import type { Table } from "../table";
import { type Attributes, parseXml } from "./parse-xml";
import { readHtmlFields } from "./read-html-fields";
import type { TextReader } from "./read-text";
import { type NamedCells, recordsTable } from "./records-table";
import { writeGeometry } from "./write-geometry";

const TEXT_FIELDS = new Set(["name", "address", "phoneNumber", "description"]);
const MAX_DEPTH = 100;

export async function kmlTable(readText: TextReader): Promise<Table> {
  const table = await recordsTable(async function* () {
    const reader = new PlacemarkReader();
    for await (const progress of parseXml(readText, "The KML file", reader))
      yield { records: reader.finished.splice(0), progress };
  });
  if (table.headers.length > 0) return table;
  throw new Refusal(
    "The KML file has no placemarks. If it only links to a map online, export the map again with its data.",
  );
}

class PlacemarkReader {
  readonly finished: NamedCells[] = [];
  /** The elements that are open, each folder with its name. */
  private readonly path: { element: string; folder?: string }[] = [];
  private placemark: { cells: NamedCells; shapes: Geometry[]; size: number } | undefined;
  private count = 0;
  private dataName = "";

  open(element: string, readAttributes: () => Attributes): void {
    if (this.path.push({ element }) > MAX_DEPTH)
      throw new Refusal(`The KML file is nested deeper than the limit of ${MAX_DEPTH} levels.`);
    if (element === "Placemark") this.placemark = { cells: new Map(), shapes: [], size: 0 };
    else if (element === "Data" || element === "SimpleData") this.dataName = decodeXML(readAttributes().name ?? "");
    else if (element === "Polygon") this.placemark?.shapes.push({ type: "Polygon", coordinates: [] });
  }

  close(element: string, text: string): void {
    this.path.pop();
    const parent = this.path.at(-1);
    if (element === "name" && parent?.element === "Folder") parent.folder = text.trim();
    if (!this.placemark) return;
    this.placemark.size += text.length;
    refuseLarger(`Placemark ${this.count + 1}`, this.placemark.size, MAX_FEATURE_BYTES);
    if (element === "Placemark") this.finish(this.placemark.shapes, this.placemark.cells);
    else if (element === "coordinates") this.addShape(this.placemark.shapes, parsePositions(text));
    else if (element === "SimpleData" || (element === "value" && parent?.element === "Data"))
      this.add(this.dataName, text);
    else if (parent?.element === "Placemark" && TEXT_FIELDS.has(element)) {
      const fields = element === "description" ? readHtmlFields(text) : [];
      if (fields.length === 0) this.add(element, text);
      for (const [name, value] of fields) this.add(name, value);
    }
  }

  private add(name: string, text: string): void {
    const cells = this.placemark?.cells;
    if (!cells) return;
    if (cells.size > MAX_READ_COLUMNS) throw tooManyColumns();
    const value = text.trim();
    let free = name;
    for (let copy = 2; cells.get(free) && cells.get(free) !== value; copy++) free = `${name} ${copy}`;
    cells.set(free, value);
  }

  private addShape(shapes: Geometry[], positions: Position[]): void {
    const [boundary, kind] = this.path.slice(-2).map(({ element }) => element);
    const last = shapes.at(-1);
    if (kind === "Point") shapes.push({ type: "MultiPoint", coordinates: positions });
    else if (last?.type === "Polygon" && boundary === "outerBoundaryIs") last.coordinates.unshift(positions);
    else if (last?.type === "Polygon" && boundary === "innerBoundaryIs") last.coordinates.push(positions);
    else shapes.push({ type: "LineString", coordinates: positions });
  }

  private finish(geometries: Geometry[], cells: NamedCells): void {
    const folders = this.path.flatMap(({ folder }) => folder || []);
    if (folders.length > 0) this.add("folder", folders.join(" > "));
    const geometry = geometries.length > 1 ? { type: "GeometryCollection" as const, geometries } : geometries[0];
    // Never blank, so that a placemark with nothing in it is rejected rather than skipped.
    this.finished.push(cells.set("geometry", geometry ? writeGeometry(geometry) : "none"));
    this.placemark = undefined;
    this.count++;
  }
}

/** Spaces part the positions, though some writers also put them round the commas. */
function parsePositions(text: string): Position[] {
  const tuples = text.trim().replace(/\s+/g, " ").replace(/ ?, ?/g, ",").split(" ");
  return tuples.filter(Boolean).map((tuple) => tuple.split(",", 2).map((part) => (part ? Number(part) : Number.NaN)));
}
