import { JSONParser } from "@streamparser/json";
import { Refusal } from "@/lib/refusal";
import { MAX_COLUMNS, MAX_FEATURE_BYTES, refuseLarger } from "../limits";
import type { Cell, Table } from "../table";
import { cellOf } from "./cell-of";
import type { TextReader } from "./read-text";

type Feature = Map<string, Cell>;

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** A FeatureCollection, or features one to a line. A first pass finds the columns, which can differ by feature. */
export async function geojsonTable(readText: TextReader): Promise<Table> {
  const names = new Set<string>();
  for await (const { features } of readFeatures(readText)) {
    for (const feature of features) for (const name of feature.keys()) names.add(name);
    if (names.size > MAX_COLUMNS) break;
  }
  if (names.size === 0) throw new Refusal("The JSON file has no GeoJSON features.");
  const headers = [...names];
  return {
    headers,
    async *read() {
      let line = 0;
      for await (const { features, progress } of readFeatures(readText)) {
        yield {
          rows: features.map((feature) => ({ line: ++line, cells: headers.map((name) => feature.get(name) ?? "") })),
          progress,
        };
      }
    },
  };
}

async function* readFeatures(readText: TextReader): AsyncGenerator<{ features: Feature[]; progress: number }> {
  const parser = new JSONParser({ paths: ["$.features.*", "$"], keepStack: false, separator: "" });
  let features: Feature[] = [];
  let [sinceFeature, isInsideValue] = [0, false];
  parser.onValue = ({ value, stack }) => {
    isInsideValue = stack.length > 0;
    if (isRecord(value) && (isInsideValue || value.type === "Feature")) features.push(columnsOf(value));
  };
  parser.onToken = () => {
    isInsideValue = true;
  };
  for await (const { text, progress } of readText()) {
    try {
      // GeoJSON sequences start each record with U+001E.
      parser.write(text.replaceAll("\x1e", ""));
    } catch (error) {
      throw new Refusal(`The file is not valid JSON: ${(error as Error).message.slice(0, 120)}.`);
    }
    sinceFeature = features.length > 0 ? 0 : sinceFeature + text.length;
    refuseLarger("One feature", sinceFeature, MAX_FEATURE_BYTES);
    yield { features, progress };
    features = [];
  }
  if (isInsideValue) throw new Refusal("The GeoJSON file is cut short.");
}

function columnsOf({ id, properties, geometry }: Record<string, unknown>): Feature {
  const columns: Feature = new Map();
  const add = (prefix: string, values: Record<string, unknown>, depth: number): void => {
    for (const [name, value] of Object.entries(values)) {
      if (isRecord(value) && depth < 4) add(`${prefix}${name}.`, value, depth + 1);
      else columns.set(prefix + name, cellOf(value));
    }
  };
  if (isRecord(properties)) add("", properties, 1);
  if (id !== undefined) columns.set(columns.has("id") ? "feature id" : "id", cellOf(id));
  // Never blank, so that a feature with nothing in it is rejected rather than skipped.
  return columns.set("geometry", cellOf(geometry) || "none");
}
