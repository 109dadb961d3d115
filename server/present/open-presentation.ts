import { randomBytes } from "node:crypto";
import { z } from "zod";
import { withStoredBounds } from "@/lib/filter";
import { firstChoice } from "@/lib/first-choice";
import { SHOWN_IN_PRESENT } from "@/lib/pitch";
import { Refusal } from "@/lib/refusal";
import { searchQuery, searchUrlOf } from "@/lib/search-url";
import { validate } from "@/lib/validate";
import { listDatasets } from "../datasets/catalogue";
import { selectFresh } from "../db/select";
import { param, sql } from "../db/sql";
import { insertRows } from "../db/write";
import { listRevisions } from "../plan/saved-plans";

/**
 * A client can see Present's address, so its datasets, filters and weights are stored and it shows only their id.
 * Returns the query string to redirect to, or else the one that this address stands for.
 */
export async function openPresentation(address: URLSearchParams): Promise<{ redirect: string } | { hidden: string }> {
  const only = (isKept: (key: string) => boolean): URLSearchParams =>
    new URLSearchParams([...address].filter(([key]) => isKept(key)));

  if (address.has("plan")) {
    const shown = only((key) => ["plan", "revision", "units", "map"].includes(key));
    const revisions = await listRevisions(validate(z.uuid("This address names no saved plan."), address.get("plan")));
    if (!shown.has("revision")) shown.set("revision", String(revisions[0]?.revision));
    if (String(shown) !== String(address)) return { redirect: String(shown) };
    const saved = revisions.find(({ revision }) => String(revision) === shown.get("revision"));
    if (!saved) throw new Refusal(`This plan has no revision ${shown.get("revision")}.`, "not-found");
    return { hidden: searchQuery({ ...searchUrlOf(withStoredBounds(saved.request)), units: null }) };
  }

  const shown = only((key) => SHOWN_IN_PRESENT.includes(key));
  const id = address.get("search");
  if (id) {
    shown.set("search", id);
    return shown.size === address.size ? { hidden: await loadQuery(id) } : { redirect: String(shown) };
  }
  if (!address.has("billboards") && !address.has("places")) {
    const chosen = searchQuery(address, firstChoice(await listDatasets()));
    if (!chosen.includes("billboards="))
      throw new Refusal("There is nothing to present yet. Import billboards and places first.");
    return openPresentation(new URLSearchParams(chosen));
  }
  shown.set("search", await storeQuery(String(only((key) => !SHOWN_IN_PRESENT.includes(key)))));
  return { redirect: String(shown) };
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
