import type { ClickHouseClient } from "@clickhouse/client";
import { Refusal } from "@/lib/refusal";

/**
 * Earlier releases read decimals inexactly in inserts and parameters, whatever `precise_float_parsing` says:
 * 26.3 and 26.5 store 1.14 as 1.1400000000000001, so prices and coordinates would not come back as they were given.
 */
const OLDEST = { year: 26, month: 7 };

async function ask(client: ClickHouseClient, query: string): Promise<string> {
  const answer = await client.query({ query, format: "TabSeparated" });
  return (await answer.text()).trim();
}

export async function checkVersion(client: ClickHouseClient): Promise<void> {
  const version = await ask(client, "SELECT version()");
  const [, year, month] = /^(\d+)\.(\d+)\./.exec(version) ?? [];
  if (!year) throw new Error("not ClickHouse");
  if (Number(year) * 100 + Number(month) < OLDEST.year * 100 + OLDEST.month) {
    throw new Refusal(
      `ClickHouse version ${version} is too old. Nearboard needs ${OLDEST.year}.${OLDEST.month} or later, as earlier releases alter some prices and coordinates when they store them.`,
    );
  }
}

/** ClickHouse Cloud spreads requests over replicas, but a search's scratch tables exist on only one. */
export async function checkNotCloud(client: ClickHouseClient): Promise<void> {
  if ((await ask(client, "SELECT toUInt8(getSetting('cloud_mode'))")) === "1")
    throw new Refusal(
      "Nearboard does not support ClickHouse Cloud (cloud_mode). It needs every request to reach the same server.",
    );
}

/** A server that read coordinates in the other order would give wrong answers with no error. */
export async function checkH3(client: ClickHouseClient): Promise<void> {
  if ((await ask(client, "SELECT h3ToString(geoToH3(40.71, -74.0, 5))")) !== "852a1073fffffff") {
    throw new Refusal("This ClickHouse puts New York in the wrong H3 cell. Check its geotoh3_argument_order setting.");
  }
}
