import { param, type Sql, sql } from "../clickhouse/sql";
import { DEMO_SETTINGS, type DemoBatch, demoPoints, pick, uniform } from "./demo-points";
import { DEMO_GROUPS } from "./demo-scales";

const TAIL_CATEGORIES = `Restaurant,Office,Clinic,Beauty salon,Car repair,Grocery store,Bank,Bar,Clothing store,
Convenience store,Fuel station,Hotel,Pharmacy,Gym,Bakery,Hardware store,Park,Laundry,Pet store,Cinema`.split(/,\s*/);
const STEMS =
  "Amber Brim Cobble Dapple Ember Fable Gilder Hazel Indigo Jolly Kettle Lark Mossy Nimble Otter Pebble Quill Rusty Sable Tinker".split(
    " ",
  );
const ENDINGS =
  "bee brook crest dale field fox gate hatch leaf loft mere moth nook peak quay ridge spur thorn vane wick".split(" ");

/** A prime, so that multiplying by it shuffles the keys and each group gets exactly its count, countrywide. */
const SHUFFLE = 2_654_435_761;

export function insertDemoPlaces(batch: DemoBatch, brandDivisor: number): Sql {
  let end = 0;
  const ends = DEMO_GROUPS.map((group) => {
    end += group.places / brandDivisor;
    return end;
  });
  const key = sql`key`;
  return sql`
    INSERT INTO places (version, key, id, name, market, lat, lon, brand, brand_key, category, category_key)
    WITH
      (key * ${param("UInt64", SHUFFLE)}) % ${param("UInt64", batch.total)} AS shuffled,
      arrayFirstIndex(last -> shuffled < last, ${param("Array(UInt32)", ends)}) AS named,
      ${uniform(key, "branded")} < 0.03 AS in_chain,
      toUInt32(pow(${uniform(key, "chain")}, 1.3) * ${param("UInt32", STEMS.length * ENDINGS.length)}) AS chain,
      concat(
        ${param("Array(String)", STEMS)}[chain % ${param("UInt32", STEMS.length)} + 1],
        ${param("Array(String)", ENDINGS)}[intDiv(chain, ${param("UInt32", STEMS.length)}) + 1]) AS chain_name,
      if(named > 0, ${param(
        "Array(String)",
        DEMO_GROUPS.map((group) => group.brand),
      )}[named], if(in_chain, chain_name, '')) AS brand,
      if(named > 0,
        ${param(
          "Array(String)",
          DEMO_GROUPS.map((group) => group.category),
        )}[named],
        ${pick(TAIL_CATEGORIES, sql`pow(${uniform(sql`if(in_chain, chain, key)`, "category")}, 1.8)`)}) AS category
    SELECT ${param("UInt64", batch.version)}, key, concat('P', toString(key + 1)), '', market, lat, lon,
      brand, lower(brand), category, lower(category)
    FROM (${demoPoints(batch, false)})
    ${DEMO_SETTINGS}`;
}
