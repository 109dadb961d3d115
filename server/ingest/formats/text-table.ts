import type { ReadOptions } from "@/lib/import-options";
import { Refusal } from "@/lib/refusal";
import type { ByteSource } from "../input-file";
import type { Table } from "../table";
import { refuseSheet } from "./choose-sheet";
import { delimitedTable } from "./delimited-table";
import { jsonTable } from "./json/json-table";
import { kmlTable } from "./kml-table";
import { findEncoding, textReader } from "./read-text";

const JSON_START = /^\s*(\{\s*"|\[\s*[{\]])/;
const MARKUP_START = /^\s*<(\?xml|!doctype|!--|html|(\w+:)?kml)/i;

export async function textTable(source: ByteSource, options: ReadOptions): Promise<Table> {
  const encoding = await findEncoding(source, options.encoding);
  const readText = textReader(source, encoding);
  let start = "";
  for await (const { text } of readText()) {
    start = text.replace("\x1e", "");
    break;
  }
  if (JSON_START.test(start)) return { ...(await jsonTable(readText, options)), encoding };
  refuseSheet(options);
  const isMarkup = MARKUP_START.test(start);
  if (isMarkup && /<(\w+:)?(kml|Placemark)\b/.test(start)) return { ...(await kmlTable(readText)), encoding };
  if (isMarkup || start.split("\0").length > 2 + start.length / 1000) {
    throw new Refusal(
      "This is not a file that Nearboard reads. Save it as CSV, XLSX, JSON, GeoJSON, KML, Parquet or a zipped shapefile.",
    );
  }
  return { ...(await delimitedTable(readText, start)), encoding };
}
