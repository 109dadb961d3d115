import { addDays, writeAvailability } from "@/lib/availability";
import type { OfferField } from "@/lib/fields";
import { param, type Sql, sql } from "../clickhouse/sql";
import { DEMO_SETTINGS, type DemoBatch, demoPoints, normal, pick, streetCorner, uniform } from "./demo-points";

/** Roadside formats come first. Their shares make about 400,000 of 3 million. */
const FORMATS = [
  { name: "Bulletin", setupCost: 1200, size: "14' x 48'", share: 0.062, medianReach: 110_000, roadside: true },
  { name: "Digital billboard", setupCost: 0, size: "14' x 48'", share: 0.012, medianReach: 70_000, roadside: true },
  { name: "Poster", setupCost: 350, size: "10' x 22'", share: 0.061, medianReach: 45_000, roadside: true },
  { name: "Street furniture", setupCost: 120, size: "6' x 4'", share: 0.165, medianReach: 25_000, roadside: false },
  { name: "Transit", setupCost: 80, size: "30 x 144 in", share: 0.3, medianReach: 12_000, roadside: false },
  { name: "Indoor screen", setupCost: 0, size: "55 in", share: 0.4, medianReach: 2000, roadside: false },
];
const BANS_ROADSIDE = ["AK", "HI", "ME", "VT"];
const VENDORS = ["Lumenvale Outdoor", "Bigsky Faces", "Kerbline Media", "Tallpost", "Glowhaus", "Wayfare Panels"];

const FACINGS = ["N", "E", "S", "W"];

export const DEMO_OFFER_FIELDS: OfferField[] = ["setupCost", "availability", "facing", "size"];

/** Equally likely. Dates count from the day on which the demo is made, so that most of it is free next month. */
function listAvailabilities(today: string): string[] {
  const inWeeks = (weeks: number): string => addDays(today, 7 * weeks);
  return [
    ...Array<string>(3).fill(""),
    ...Array<string>(11).fill(writeAvailability([{ from: today }])),
    ...[2, 8, 13].map((weeks) => writeAvailability([{ from: inWeeks(weeks) }])),
    ...[26, 39].map((weeks) => writeAvailability([{ from: today, to: inWeeks(weeks) }])),
    writeAvailability([{ from: today, to: inWeeks(4) }, { from: inWeeks(12) }]),
  ];
}

export function insertDemoBillboards(batch: DemoBatch): Sql {
  const formats = FORMATS.filter((format) => !(format.roadside && BANS_ROADSIDE.includes(batch.state)));
  const slots = formats.flatMap((format, index) => Array<number>(Math.round(format.share * 1000)).fill(index + 1));
  const [site, key] = [sql`site`, sql`key`];
  const byFormat = (type: string, trait: keyof (typeof FORMATS)[number]): Sql =>
    sql`${param(
      `Array(${type})`,
      formats.map((format) => format[trait]),
    )}[kind]`;
  return sql`
    INSERT INTO billboards (version, key, id, name, market, lat, lon, reach, cost, format, vendor, extra, setupCost, size, availability, facing)
    WITH
      ${param("Array(UInt8)", slots)} AS format_slots,
      format_slots[cityHash64(site, 'format') % length(format_slots) + 1] AS kind,
      busyness * exp(0.45 * ${normal(key, "reach")}) AS traffic,
      greatest(100, round(${byFormat("UInt32", "medianReach")} * traffic, -1)) AS weekly,
      -- Busy sites sell each impression for less, which keeps nearly every CPM between 3 and 12.
      6.4 * pow(busyness, -0.4) * exp(0.2 * ${normal(key, "cpm")}) AS cpm
    SELECT ${param("UInt64", batch.version)}, key, concat('B', leftPad(toString(key + 1), 7, '0')),
      ${streetCorner(site)}, market, lat, lon, weekly, greatest(1, round(cpm * weekly * 4 / 1000)),
      ${byFormat("String", "name")},
      ${pick(VENDORS, sql`pow(${uniform(site, "vendor")}, 1.5)`)},
      map('State', ${param("String", batch.state)}),
      ${byFormat("UInt32", "setupCost")}, ${byFormat("String", "size")},
      ${pick(listAvailabilities(batch.today), uniform(key, "availability"))},
      -- The two faces of a site look opposite ways.
      ${param("Array(String)", FACINGS)}[(site % 4 + 2 * key) % 4 + 1]
    FROM (${demoPoints(batch, true)})
    ${DEMO_SETTINGS}`;
}
