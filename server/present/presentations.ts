import { randomBytes } from "node:crypto";
import { withStoredBounds } from "@/lib/filter";
import { firstChoice } from "@/lib/first-choice";
import { planLink } from "@/lib/map-link";
import { SHOWN_IN_PRESENT } from "@/lib/pitch";
import { planRefSchema } from "@/lib/plan";
import { Refusal } from "@/lib/refusal";
import { searchQuery } from "@/lib/search-url";
import { validate } from "@/lib/validate";
import { selectFresh } from "../clickhouse/select";
import { param, sql } from "../clickhouse/sql";
import { insertRows } from "../clickhouse/write";
import { listDatasets } from "../datasets/catalogue";
import { planOf } from "../plan/saved-plans";

// A client can see Present's address, so a search's datasets, filters and weights are stored, and it shows only their id.

/** The address at which Present shows a search or a saved plan. */
export async function presentAddress(asked: URLSearchParams): Promise<string> {
  const only = (isKept: (key: string) => boolean): URLSearchParams =>
    new URLSearchParams([...asked].filter(([key]) => isKept(key)));
  if (asked.has("plan"))
    return `/present?${only((key) => ["plan", "revision", "units", "map", "theme"].includes(key))}`;
  const shown = only((key) => SHOWN_IN_PRESENT.includes(key));
  shown.set("search", await storeQuery(String(only((key) => !SHOWN_IN_PRESENT.includes(key)))));
  return `/present?${shown}`;
}

/** The query string that Present's address stands for. With no search named, it is the address of the first one. */
export async function readPresentAddress(
  address: Record<string, unknown>,
): Promise<{ hidden: string } | { redirect: string }> {
  if (address.plan && address.revision) {
    const ref = { id: address.plan, revision: Number(address.revision) };
    const { id, revision } = validate(planRefSchema, ref);
    const { request } = await planOf({ saved: id, revision });
    const query = new URLSearchParams(planLink(withStoredBounds(request), { id, revision }).slice("/?".length));
    query.delete("units");
    return { hidden: String(query) };
  }
  if (address.search) return { hidden: await loadQuery(String(address.search)) };
  const first = firstChoice(await listDatasets());
  if (!first.billboards || !first.places)
    throw new Refusal("There is nothing to present yet. Import billboards and places first.");
  return { redirect: await presentAddress(new URLSearchParams(searchQuery(first))) };
}

async function storeQuery(query: string): Promise<string> {
  const [known] = await selectFresh<{ id: string }>(
    sql`SELECT id FROM presentations WHERE query = ${param("String", query)} LIMIT 1`,
  );
  if (known) return known.id;
  const id = randomBytes(9).toString("base64url");
  await insertRows("presentations", [{ id, query }]);
  return id;
}

async function loadQuery(id: string): Promise<string> {
  const [stored] = await selectFresh<{ query: string }>(
    sql`SELECT query FROM presentations WHERE id = ${param("String", id)} LIMIT 1`,
  );
  if (!stored) throw new Refusal("This address names no search. Open Present again from the map.", "not-found");
  return stored.query;
}
