import { findProjection, type Projection } from "../find-projection";
import { isCategoryGroup, joinCategories } from "../join-categories";
import type { NamedCells } from "../records-table";
import { isRecord, toCell } from "../to-cell";
import { isGeometry } from "../write-geometry";
import { isOsmElement, osmToFeature } from "./osm-to-feature";

type Json = Record<string, unknown>;

const MAX_NAME_PARTS = 4;

/** Turns a file's objects into cells. Nested objects become columns such as `address.city`. */
export class RecordFlattener {
  private project: Projection | undefined;
  private lastSystem: { stated: unknown; project: Projection | undefined } | undefined;

  noteWrapper(wrapper: Json): void {
    this.project = findProjection(readStatedSystem(wrapper));
  }

  /** Undefined for an object that is no row. */
  flatten(record: Json): NamedCells | undefined {
    if (isOsmElement(record)) return isRecord(record.tags) ? this.flattenFeature(osmToFeature(record)) : undefined;
    if (record.type === "FeatureCollection") return undefined;
    if (record.type === "Feature" || ("geometry" in record && isRecord(record.properties)))
      return this.flattenFeature(record);
    if (isRecord(record.attributes) && isRecord(record.geometry) && "x" in record.geometry) {
      // As an ArcGIS server answers.
      const geometry = { ...record.geometry, type: "Point", coordinates: [record.geometry.x, record.geometry.y] };
      return this.flattenFeature({ properties: record.attributes, geometry });
    }
    return this.addCells(new Map(), record);
  }

  private flattenFeature(feature: Json): NamedCells {
    const { id, properties, geometry } = feature;
    const cells = this.addCells(new Map(), isRecord(properties) ? properties : {});
    if (id !== undefined) cells.set(cells.has("id") ? "feature id" : "id", toCell(id));
    // Never blank, so that a feature with nothing in it is rejected rather than skipped.
    return cells.set("geometry", toCell(geometry, this.chooseProjection(geometry, feature)) || "none");
  }

  private addCells(cells: NamedCells, values: Json, prefix = "", depth = 1): NamedCells {
    for (const [key, value] of Object.entries(values)) {
      const name = prefix + key;
      if (!isRecord(value) || depth === MAX_NAME_PARTS) cells.set(name, toCell(value));
      else if (isGeometry(value)) cells.set(name, toCell(value, this.chooseProjection(value)));
      else {
        if (isCategoryGroup(Object.keys(value))) cells.set(name, joinCategories(value));
        this.addCells(cells, value, `${name}.`, depth + 1);
      }
    }
    return cells;
  }

  /** PostGIS states the system again in each geometry. */
  private chooseProjection(geometry: unknown, feature?: Json): Projection | undefined {
    const stated = readStatedSystem(geometry) ?? readStatedSystem(feature);
    if (stated === undefined) return this.project;
    if (stated !== this.lastSystem?.stated) this.lastSystem = { stated, project: findProjection(stated) };
    return this.lastSystem?.project;
  }
}

/** GeoJSON's `crs`, in the forms that it has had, or ArcGIS's `spatialReference`. */
function readStatedSystem(holder: unknown): unknown {
  const system = isRecord(holder) ? (holder.crs ?? holder.spatialReference ?? undefined) : undefined;
  if (!isRecord(system)) return system;
  const { name, code, href, latestWkid, wkid, wkt } = isRecord(system.properties) ? system.properties : system;
  return name ?? code ?? href ?? latestWkid ?? wkid ?? wkt;
}
