import { type ClickHouseClient, ClickHouseError, ClickHouseLogLevel, createClient } from "@clickhouse/client";
import { Refusal } from "@/lib/refusal";
import { joinEngine } from "../engine/join-engine";
import { dataFolder } from "../folders";
import { processWide } from "../process-wide";
import { checkH3, checkVersion } from "./check-server";
import { migrate } from "./migrate";
import { plainError } from "./plain-error";

/** What the search's SQL needs, and what makes it quick. */
export const SEARCH_SETTINGS = {
  asterisk_include_materialized_columns: 1,
  // The queries choose their own hash side, from row counts that they know exactly.
  query_plan_join_swap_table: 0,
  // Rows arrive sorted by cell, which a single hash table serves best. Past a size it spills to disk.
  join_algorithm: "hash",
  enable_join_runtime_filters: 0,
  max_bytes_before_external_join: "1000000000",
  max_bytes_before_external_group_by: "1000000000",
  // A search takes milliseconds and seldom repeats, so these cost more time than they save.
  compile_expressions: 0,
  compile_aggregate_expressions: 0,
  compile_sort_description: 0,
  use_query_condition_cache: 0,
  use_index_for_in_with_subqueries_max_values: "5000",
  local_filesystem_read_method: "pread",
} as const;

const SETTINGS = {
  // ClickHouse swapped both defaults in 2025, and a server's profile may swap them back.
  geotoh3_argument_order: "lat_lon",
  h3togeo_lon_lat_result_order: 0,
  output_format_json_quote_64bit_integers: 0,
  join_use_nulls: 0,
  // An area drawn by hand may cross itself.
  validate_polygons: 0,
  async_insert: 0,
  date_time_input_format: "best_effort",
  ...SEARCH_SETTINGS,
} as const;

const state = processWide<{ client?: Promise<ClickHouseClient> }>("connection", () => ({}));

/** Runs `work` on the process's client. After a lost connection the next call finds or starts the engine again. */
export async function withClient<Value>(work: (client: ClickHouseClient) => Promise<Value>): Promise<Value> {
  state.client ??= open();
  const opening = state.client;
  let opened = false;
  try {
    const client = await opening;
    opened = true;
    return await work(client);
  } catch (error) {
    const lost = !opened || (error as NodeJS.ErrnoException).syscall === "connect";
    if (lost && state.client === opening) state.client = undefined;
    // A refused connection sent nothing, so the work is safe to repeat.
    if (lost && opened) return withClient(work);
    throw plainError(error);
  }
}

export async function disconnect(): Promise<void> {
  const client = await state.client?.catch(() => undefined);
  state.client = undefined;
  await client?.close();
}

async function open(): Promise<ClickHouseClient> {
  const url = process.env.CLICKHOUSE_URL ? parseServerUrl(process.env.CLICKHOUSE_URL) : await joinEngine(dataFolder());
  const database = decodeURIComponent(url.pathname.slice(1)) || "default";
  await prepareDatabase(url, database);
  const client = clientFor(url, { database, request_timeout: 3_600_000, clickhouse_settings: SETTINGS });
  try {
    await checkH3(client);
    await migrate(client);
  } catch (error) {
    await client.close();
    throw error;
  }
  return client;
}

function clientFor(url: URL, options: Parameters<typeof createClient>[0]): ClickHouseClient {
  return createClient({
    url: url.origin,
    username: decodeURIComponent(url.username) || "default",
    password: decodeURIComponent(url.password),
    application: "nearboard",
    max_open_connections: 32,
    log: { level: ClickHouseLogLevel.OFF },
    ...options,
  });
}

function parseServerUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (/%(?![\da-f]{2})/i.test(text))
    throw new Refusal("CLICKHOUSE_URL has a % that starts no escape. Write it as %25.");
  if (url?.protocol === "http:" || url?.protocol === "https:") return url;
  throw new Refusal("CLICKHOUSE_URL is not an address. Write it as http://user:password@host:8123/database.");
}

/** First contact, with no settings that an old server would reject before its version is known. */
async function prepareDatabase(url: URL, database: string): Promise<void> {
  const client = clientFor(url, { database: "system", request_timeout: 10_000 });
  const query_params = { database };
  try {
    await checkVersion(client);
    const found = await client.query({ query: "EXISTS DATABASE {database:Identifier}", query_params, format: "CSV" });
    if ((await found.text()).trim() === "1") return;
    await client.command({ query: "CREATE DATABASE IF NOT EXISTS {database:Identifier}", query_params });
  } catch (error) {
    if (error instanceof ClickHouseError || error instanceof Refusal) throw error;
    const cause =
      (error as NodeJS.ErrnoException).code ??
      "what answered is not its HTTP interface, or is hidden without the right password";
    throw new Refusal(
      `Cannot reach ClickHouse at the address ${url.origin} (${cause}). Check CLICKHOUSE_URL.`,
      "unavailable",
    );
  } finally {
    await client.close();
  }
}
