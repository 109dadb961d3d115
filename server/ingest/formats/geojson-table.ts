import { JSONParser, TokenType } from "@streamparser/json";
import { isRefusal, Refusal } from "@/lib/refusal";
import { MAX_COLUMNS, MAX_FEATURE_BYTES, refuseLarger } from "../limits";
import type { Cell, Row, Table } from "../table";
import { inBatches } from "./in-batches";
import type { TextReader } from "./read-text";
import { toCell } from "./to-cell";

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
        const rowAt = (index: number): Row => ({
          line: ++line,
          cells: headers.map((name) => features[index]?.get(name) ?? ""),
        });
        for (const rows of inBatches(features.length, rowAt)) yield { rows, progress };
      }
    },
  };
}

async function* readFeatures(readText: TextReader): AsyncGenerator<{ features: Feature[]; progress: number }> {
  const parser = new JSONParser({ paths: ["$.features.*", "$"], keepStack: false, separator: "" });
  let features: Feature[] = [];
  let [count, sinceFeature, isInsideValue, lastOffset] = [0, 0, false, 0];
  /** Where each object that is still open began, and where the last one to close did. */
  const openAt: number[] = [];
  let closedFrom = 0;
  parser.onValue = ({ value, parent, stack }) => {
    isInsideValue = stack.length > 0;
    // The parser keeps every feature for the collection, which it is also asked for.
    if (Array.isArray(parent)) parent.length = 0;
    if (!isRecord(value) || !(isInsideValue || value.type === "Feature")) return;
    refuseLarger(`Feature ${++count}`, lastOffset + 1 - closedFrom, MAX_FEATURE_BYTES);
    features.push(flattenFeature(value));
  };
  parser.onToken = ({ token, offset }) => {
    isInsideValue = true;
    lastOffset = offset;
    if (token === TokenType.LEFT_BRACE) openAt.push(offset);
    else if (token === TokenType.RIGHT_BRACE) closedFrom = openAt.pop() ?? 0;
  };
  for await (const { text, progress } of readText()) {
    try {
      // GeoJSON sequences start each record with U+001E.
      parser.write(text.replaceAll("\x1e", ""));
    } catch (error) {
      if (isRefusal(error)) throw error;
      throw new Refusal(`The file is not valid JSON: ${(error as Error).message.slice(0, 120)}.`);
    }
    // One that is plainly too large is not read to its end.
    sinceFeature = features.length > 0 ? 0 : sinceFeature + text.length;
    refuseLarger(`Feature ${count + 1}`, sinceFeature / 2, MAX_FEATURE_BYTES);
    yield { features, progress };
    features = [];
  }
  if (isInsideValue) throw new Refusal("The GeoJSON file is cut short.");
}

function flattenFeature({ id, properties, geometry }: Record<string, unknown>): Feature {
  const columns: Feature = new Map();
  const add = (prefix: string, values: Record<string, unknown>, depth: number): void => {
    for (const [name, value] of Object.entries(values)) {
      if (isRecord(value) && depth < 4) add(`${prefix}${name}.`, value, depth + 1);
      else columns.set(prefix + name, toCell(value));
    }
  };
  if (isRecord(properties)) add("", properties, 1);
  if (id !== undefined) columns.set(columns.has("id") ? "feature id" : "id", toCell(id));
  // Never blank, so that a feature with nothing in it is rejected rather than skipped.
  return columns.set("geometry", toCell(geometry) || "none");
}
