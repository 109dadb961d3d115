import type { Position } from "geojson";
import proj4 from "proj4";
import { z } from "zod";
import { Refusal } from "@/lib/refusal";
import { shortened } from "../characters";
import { NAMES_BY_CODE, NEAR_WGS84_CODES, NEAR_WGS84_NAME } from "./datums";

/** Turns a file's position into longitude and latitude. */
export type Projection = (position: Position) => Position;

const named = z.object({ name: z.string() }).optional();
const datums = { datum: named, datum_ensemble: named };
const projJsonSchema = z.object({ name: z.string(), ...datums, base_crs: z.object(datums).optional() });

/**
 * Takes the system that a file states: a code, WKT or PROJJSON. Undefined if its positions need no change. Another
 * datum is refused, since it can lie hundreds of metres off and its shift depends on grids that are not at hand.
 */
export function findProjection(stated: unknown): Projection | undefined {
  if (!stated) return undefined;
  const text = typeof stated === "object" ? JSON.stringify(stated) : String(stated).trim();
  if (text.startsWith("{")) return readProjJson(text);
  return /^\w+\s*\[/.test(text) ? readWkt(text) : readCode(text);
}

function readCode(text: string): Projection | undefined {
  if (/CRS:?8[34]h?$|^WGS ?84$|^srid:0$/i.test(text)) return undefined;
  const code = Number(/(?:^|[:/#])(\d+)$/.exec(text)?.[1]);
  if (NEAR_WGS84_CODES.has(code)) return undefined;
  if (!code) throw refuseSystem(text);
  const name = NAMES_BY_CODE[code] ? `${NAMES_BY_CODE[code]} (EPSG:${code})` : `EPSG:${code}`;
  // The UTM zones of ETRS89 and NAD83 are those of WGS84, and 102100 is Esri's code for Web Mercator.
  const isUtm = (code >= 25828 && code <= 25838) || (code >= 26901 && code <= 26923);
  return convertFrom(`EPSG:${isUtm ? 32600 + (code % 100) : code === 102100 ? 3857 : code}`, name);
}

function readWkt(wkt: string): Projection | undefined {
  const name = /"([^"]*)"/.exec(wkt)?.[1] ?? wkt;
  refuseOtherDatum(name, /\b(?:DATUM|ENSEMBLE)\s*\[\s*"([^"]*)"/i.exec(wkt)?.[1]);
  return /\bPROJC(R)?S\b/i.test(wkt) ? convertFrom(wkt, name) : undefined;
}

function readProjJson(text: string): Projection | undefined {
  let definition: object;
  try {
    definition = JSON.parse(text);
  } catch {
    throw refuseSystem(text);
  }
  const system = projJsonSchema.safeParse(definition).data;
  const { datum, datum_ensemble } = system?.base_crs ?? system ?? {};
  const name = system?.name ?? text;
  refuseOtherDatum(name, (datum ?? datum_ensemble)?.name);
  return system?.base_crs ? convertFrom(definition, name) : undefined;
}

function refuseOtherDatum(name: string, datum = name): void {
  if (NEAR_WGS84_NAME.test(datum.toLowerCase().replace(/[^a-z\d]/g, ""))) return;
  throw refuseSystem(datum === name ? name : `${name}, on the datum ${datum}`);
}

function convertFrom(definition: string | object, name: string): Projection {
  try {
    const converter = proj4(definition as string, "WGS84");
    return ([x = Number.NaN, y = Number.NaN]) => {
      // No map has its data at its very origin: these are a 0,0 or degrees under a wrong label.
      if (!Number.isFinite(x + y) || (Math.abs(x) <= 180 && Math.abs(y) <= 90)) return [x, y];
      return converter.forward([x, y]).map((degrees) => Number(degrees.toFixed(9)));
    };
  } catch {
    throw refuseSystem(name);
  }
}

function refuseSystem(name: string): Refusal {
  return new Refusal(
    `The file's coordinates are in ${shortened(name, 200)}, which Nearboard does not convert. Export it again in WGS84 (EPSG:4326).`,
  );
}
