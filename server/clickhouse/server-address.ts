import { type ClickHouseClient, ClickHouseError, ClickHouseLogLevel, createClient } from "@clickhouse/client";
import { Refusal } from "@/lib/refusal";
import { readConfig } from "../config";
import { dataFolder } from "../folders";
import { checkNotCloud, checkVersion } from "./check-server";
import { clusterName } from "./cluster-name";
import { joinEngine } from "./engine/join-engine";
import { PINS } from "./pins";
import { isTimeOut } from "./plain-error";

const FIRST_CONTACT = { database: "system", request_timeout: 10_000 };

/** The user's server, or else the embedded one, which is started if need be. */
export async function serverUrl(): Promise<URL> {
  const { clickhouseUrl } = readConfig();
  if (clickhouseUrl) return parseServerUrl(clickhouseUrl);
  if (clusterName()) throw new Refusal("CLICKHOUSE_CLUSTER needs CLICKHOUSE_URL to name one of its nodes.");
  return joinEngine(dataFolder());
}

export const isEmbedded = (): boolean => !readConfig().clickhouseUrl;

export const getDatabaseName = (url: URL): string => decodeURIComponent(url.pathname.slice(1)) || "default";

export function clientFor(url: URL, options: Parameters<typeof createClient>[0]): ClickHouseClient {
  return createClient({
    url: url.origin,
    username: decodeURIComponent(url.username) || "default",
    password: decodeURIComponent(url.password),
    application: "nearboard",
    max_open_connections: 32,
    request_timeout: 3_600_000,
    clickhouse_settings: PINS,
    log: { level: ClickHouseLogLevel.OFF },
    ...options,
  });
}

function parseServerUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (/%(?![\da-f]{2})/i.test(text))
    throw new Refusal("CLICKHOUSE_URL has a % that is not part of an escape. Write it as %25.");
  if (url?.protocol === "http:" || url?.protocol === "https:") return url;
  throw new Refusal("CLICKHOUSE_URL is not an address. Write it as http://user:password@host:8123/database.");
}

/** First contact: checks that the server is one that Nearboard can use, and creates the database. */
export async function prepareDatabase(url: URL, database: string, advice = "Check CLICKHOUSE_URL."): Promise<void> {
  const client = clientFor(url, FIRST_CONTACT);
  const query_params = { database };
  // Once the headers have come, the client reports its own time-out as a reset.
  const deadline = AbortSignal.timeout(FIRST_CONTACT.request_timeout);
  try {
    await checkVersion(client).catch(async (error: Partial<ClickHouseError>) => {
      if (error.type === "UNKNOWN_SETTING") await checkVersionUnpinned(url);
      throw error;
    });
    await checkNotCloud(client);
    const found = await client.query({ query: "EXISTS DATABASE {database:Identifier}", query_params, format: "CSV" });
    if ((await found.text()).trim() === "1") return;
    await client.command({ query: "CREATE DATABASE IF NOT EXISTS {database:Identifier}", query_params });
  } catch (error) {
    if (error instanceof ClickHouseError || error instanceof Refusal) throw error;
    if (isTimeOut(error) || deadline.aborted)
      throw new Refusal(
        `ClickHouse at the address ${url.origin} timed out: it did not answer. ${advice}`,
        "unavailable",
      );
    const cause =
      (error as NodeJS.ErrnoException).code ??
      "what answered is not its HTTP interface, or is hidden without the right password";
    throw new Refusal(`Cannot reach ClickHouse at the address ${url.origin} (${cause}). ${advice}`, "unavailable");
  } finally {
    await client.close();
  }
}

/** An old server rejects the pins that it does not know, before it can tell its version. */
async function checkVersionUnpinned(url: URL): Promise<void> {
  const client = clientFor(url, { ...FIRST_CONTACT, clickhouse_settings: {} });
  await checkVersion(client).finally(() => client.close());
}
