import { param, type Sql, sql } from "../clickhouse/sql";
import { DEMO_SETTINGS, type DemoBatch, demoPoints, normal, pick, streetCorner, uniform } from "./demo-points";

/** Roadside formats come first. Their shares make about 400,000 of 3 million. */
const FORMATS = [
  { name: "Bulletin", share: 0.062, medianReach: 110_000, roadside: true },
  { name: "Digital billboard", share: 0.012, medianReach: 70_000, roadside: true },
  { name: "Poster", share: 0.061, medianReach: 45_000, roadside: true },
  { name: "Street furniture", share: 0.165, medianReach: 25_000, roadside: false },
  { name: "Transit", share: 0.3, medianReach: 12_000, roadside: false },
  { name: "Indoor screen", share: 0.4, medianReach: 2000, roadside: false },
];
const BANS_ROADSIDE = ["AK", "HI", "ME", "VT"];
const VENDORS = ["Lumenvale Outdoor", "Bigsky Faces", "Kerbline Media", "Tallpost", "Glowhaus", "Wayfare Panels"];

export function insertDemoBillboards(batch: DemoBatch): Sql {
  const formats = FORMATS.filter((format) => !(format.roadside && BANS_ROADSIDE.includes(batch.state)));
  const slots = formats.flatMap((format, index) => Array<number>(Math.round(format.share * 1000)).fill(index + 1));
  const [site, key] = [sql`site`, sql`key`];
  return sql`
    INSERT INTO billboards (version, key, id, name, market, lat, lon, reach, cost, format, vendor, extra)
    WITH
      ${param("Array(UInt8)", slots)} AS format_slots,
      format_slots[cityHash64(site, 'format') % length(format_slots) + 1] AS kind,
      busyness * exp(0.45 * ${normal(key, "reach")}) AS traffic,
      greatest(100, round(${param(
        "Array(UInt32)",
        formats.map((format) => format.medianReach),
      )}[kind] * traffic, -1)) AS weekly,
      -- Busy sites sell each impression for less, which keeps nearly every CPM between 3 and 12.
      6.4 * pow(busyness, -0.4) * exp(0.2 * ${normal(key, "cpm")}) AS cpm
    SELECT ${param("UInt64", batch.version)}, key, concat('B', leftPad(toString(key + 1), 7, '0')),
      ${streetCorner(site)}, market, lat, lon, weekly, greatest(1, round(cpm * weekly * 4 / 1000)),
      ${param(
        "Array(String)",
        formats.map((format) => format.name),
      )}[kind],
      ${pick(VENDORS, sql`pow(${uniform(site, "vendor")}, 1.5)`)},
      map('State', ${param("String", batch.state)})
    FROM (${demoPoints(batch, true)})
    ${DEMO_SETTINGS}`;
}
