"use server";

import type { Outcome } from "@/lib/refusal";
import { searchRequestSchema } from "@/lib/search-request";
import type { Ranking } from "@/lib/search-result";
import { act } from "@/server/http/act";
import { rankingOf } from "@/server/search/ranking";
import { resolveScope } from "@/server/search/resolve-scope";

export async function rankBillboards(input: unknown): Promise<Outcome<Ranking>> {
  return act(searchRequestSchema, input, async (request) => rankingOf(await resolveScope(request), request));
}
