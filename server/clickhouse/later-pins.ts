import { ask } from "./ask";
import { clientFor } from "./server-address";
import { param, sql } from "./sql";

/** Pins of settings that 26.7 lacks, and would reject. */
const LATER_PINS = { sql_compatible_division_for_integers: "0" };

/** Those of the pins that this server has, at another value. */
export async function findLaterPins(
  url: URL,
  pins: Record<string, string> = LATER_PINS,
): Promise<Record<string, string>> {
  const client = clientFor(url, { database: "system" });
  const query = sql`SELECT name, value FROM system.settings WHERE name IN ${param("Array(String)", Object.keys(pins))}`;
  const known = await ask<{ name: string; value: string }>(client, query).finally(() => client.close());
  return Object.fromEntries(
    Object.entries(pins).filter(([name, pinned]) => known.some((row) => row.name === name && row.value !== pinned)),
  );
}
