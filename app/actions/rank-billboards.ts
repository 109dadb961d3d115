"use server";

import type { Outcome } from "@/lib/refusal";
import { searchRequestSchema } from "@/lib/search-request";
import type { Ranking } from "@/lib/search-result";
import { validate } from "@/lib/validate";
import { outcomeOf } from "@/server/http/reply";
import { rankingOf } from "@/server/search/ranking";
import { resolveScope } from "@/server/search/scope";

export async function rankBillboards(input: unknown): Promise<Outcome<Ranking>> {
  return outcomeOf(async () => {
    const request = validate(searchRequestSchema, input);
    return rankingOf(await resolveScope(request), request);
  });
}
