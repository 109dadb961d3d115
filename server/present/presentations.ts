import { randomBytes } from "node:crypto";
import { DAY_MS } from "@/lib/availability";
import { firstChoice, IN_MILES, SETTLE_DISTANCE } from "@/lib/first-choice";
import { planLink } from "@/lib/map-link";
import { SHOWN_IN_PRESENT } from "@/lib/pitch";
import { Refusal } from "@/lib/refusal";
import { planRefSchema } from "@/lib/saved-plan";
import { parseSearchQuery, searchQuery } from "@/lib/search-url";
import { validate } from "@/lib/validate";
import { listDatasets } from "../datasets/catalogue";
import { findLocalUnits } from "../datasets/local-units";
import { findSavedPlan } from "../plan/saved-plans";
import { commit } from "../records/commit";
import { readRecords } from "../records/read-records";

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

/** The query string that Present's address stands for. With no search named, it gives an address that names one. */
export async function readPresentAddress(address: URLSearchParams): Promise<{ hidden: string } | { redirect: string }> {
  if (address.get("plan") && address.get("revision")) {
    const ref = validate(planRefSchema, { id: address.get("plan"), revision: Number(address.get("revision")) });
    const { request } = await findSavedPlan(ref);
    const query = new URLSearchParams(planLink(request, ref).slice("/?".length));
    query.delete("units");
    return { hidden: String(query) };
  }
  const search = address.get("search");
  if (search) return { hidden: await loadQuery(search) };
  const given = parseSearchQuery(String(address));
  const first = { ...firstChoice(await listDatasets(), given), ...given };
  if (!first.billboards || !first.places)
    throw new Refusal("There is nothing to present yet. Import billboards and places first.");
  const isOpen = !given.billboards && SETTLE_DISTANCE.every((key) => !address.has(key));
  const distance = isOpen && (await findLocalUnits(first.billboards[0] ?? "")) === "mi" && IN_MILES;
  return { redirect: await presentAddress(new URLSearchParams(searchQuery(address, { ...first, ...distance }))) };
}

/** It is kept for a year after it was last presented from the map. */
function storeQuery(query: string): Promise<string> {
  return commit((records, write) => {
    const [id = randomBytes(9).toString("base64url")] =
      records.entries("presentation").find(([, stored]) => stored.query === query) ?? [];
    write.put("presentation", id, { query, expiresAt: Date.now() + 365 * DAY_MS });
    return id;
  });
}

async function loadQuery(id: string): Promise<string> {
  const stored = (await readRecords()).get("presentation", id);
  if (!stored) throw new Refusal("This address names no search. Open Present again from the map.", "not-found");
  return stored.query;
}
