import { Readable } from "node:stream";
import { type ClickHouseClient, type ClickHouseSettings, type ExecResult, ResultSet } from "@clickhouse/client";
import { formatQueryParams } from "@clickhouse/client/dist/common/data_formatter";
import type { RenderedSql } from "./sql";

interface SendOptions {
  abort_signal?: AbortSignal | undefined;
  clickhouse_settings?: ClickHouseSettings;
}

/** Proxies cap a URL at 8 KB, and the settings take half of that. */
const MAX_URL_PARAMETERS = 3000;
/** A field holds 128 KB, and a character takes at most three bytes. */
const FIELD = /[\s\S]{1,40000}(?<![\ud800-\udbff])/g;

/** The rows of a query of any length. */
export async function sendQuery<Format extends "JSON" | "JSONEachRow" | "JSONCompactEachRow">(
  client: ClickHouseClient,
  query: RenderedSql,
  format: Format,
  options: SendOptions = {},
): Promise<ResultSet<Format>> {
  if (fitsUrl(query)) return (await client.query({ ...query, ...options, format })) as ResultSet<Format>;
  const clickhouse_settings = { ...options.clickhouse_settings, default_format: format };
  const { stream, query_id, response_headers } = await sendAsForm(client, query, { ...options, clickhouse_settings });
  return new ResultSet(stream, format, query_id, () => undefined, response_headers);
}

/** Runs a statement of any length, and returns how many rows it wrote. */
export async function sendStatement(
  client: ClickHouseClient,
  statement: RenderedSql,
  options: SendOptions,
): Promise<number> {
  // The count is in a header, which must wait for the end.
  const clickhouse_settings = { wait_end_of_query: 1 } as const;
  if (fitsUrl(statement))
    return Number((await client.command({ ...statement, ...options, clickhouse_settings })).summary?.written_rows);
  const { stream, summary } = await sendAsForm(client, statement, { ...options, clickhouse_settings });
  await stream.toArray();
  return Number(summary?.written_rows);
}

function fitsUrl({ query_params }: RenderedSql): boolean {
  // A long value is not worth formatting just to learn that it is long.
  if (JSON.stringify(query_params).length > MAX_URL_PARAMETERS) return false;
  const texts = Object.entries(query_params).map(([name, value]) => [`param_${name}`, formatQueryParams({ value })]);
  return new URLSearchParams(texts).toString().length <= MAX_URL_PARAMETERS;
}

/**
 * The client's own multipart requests take no statement, nor a query or a value longer than one field. ClickHouse
 * joins the fields named "query" by itself. A long value goes as several parameters, which the query joins.
 */
function sendAsForm(
  client: ClickHouseClient,
  { query, query_params }: RenderedSql,
  options: SendOptions,
): Promise<ExecResult<Readable>> {
  const form = new FormData();
  const inParts = new Map<string, string>();
  for (const [name, value] of Object.entries(query_params)) {
    const text = formatQueryParams({ value });
    if (Buffer.byteLength(text) <= 120_000) {
      form.append(`param_${name}`, text);
      continue;
    }
    const parts = (typeof value === "string" ? value : text).match(FIELD) ?? [];
    for (const [index, part] of parts.entries())
      form.append(`param_${name}_${index}`, formatQueryParams({ value: part }));
    inParts.set(name, parts.map((_, index) => `{${name}_${index}:String}`).join(", "));
  }
  const text = query.replace(/\{(p\d+):([^}]+)\}/g, (whole, name: string, type: string) =>
    inParts.has(name) ? `CAST(concat(${inParts.get(name)}) AS ${type})` : whole,
  );
  for (const part of text.match(FIELD) ?? []) form.append("query", part);

  const { body, headers } = new Response(form);
  return client.exec({
    ...options,
    query: "",
    values: Readable.from(body as unknown as AsyncIterable<Uint8Array>, { objectMode: false }),
    http_headers: { "content-type": headers.get("content-type") ?? "" },
  });
}
