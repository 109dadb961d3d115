import { createHash, randomBytes } from "node:crypto";
import { type ClientLink, type LinkView, linkViewSchema } from "@/lib/client-link";
import { Refusal } from "@/lib/refusal";
import { selectFresh } from "../clickhouse/select";
import { param, sql } from "../clickhouse/sql";
import { insertRows } from "../clickhouse/write";

const LIVE = sql`links WHERE id NOT IN (SELECT id FROM links WHERE revoked)`;

const idOf = (token: string): string => createHash("sha256").update(token).digest("hex");

/** Returns the link's address, which cannot be had again. */
export async function createLink({ label, ...view }: LinkView & { label: string }): Promise<string> {
  const token = randomBytes(24).toString("base64url");
  await insertRows("links", [{ id: idOf(token), label, view: JSON.stringify(view) }]);
  return `/link/${token}`;
}

export function revokeLink({ id }: { id: string }): Promise<void> {
  return insertRows("links", [{ id, revoked: true }]);
}

/** A restore that was run again has stored each link twice. */
export function listLinks(): Promise<ClientLink[]> {
  return selectFresh(
    sql`SELECT id, label, formatDateTime(created_at, '%FT%TZ', 'UTC') AS createdAt FROM ${LIVE} ORDER BY created_at DESC LIMIT 1 BY id`,
  );
}

export async function viewOfLink(token: string): Promise<LinkView> {
  const [link] = await selectFresh<{ view: string }>(
    sql`SELECT view FROM ${LIVE} AND id = ${param("String", idOf(token))}`,
  );
  if (!link) throw new Refusal("There is no such link.", "not-found");
  return linkViewSchema.parse(JSON.parse(link.view));
}
