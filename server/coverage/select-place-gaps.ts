import { formatCount } from "@/lib/format";
import { Refusal } from "@/lib/refusal";
import type { Sql } from "../clickhouse/sql";
import { type Scope, selectGaps } from "../search";

const MAX_PLACES = 1_000_000;

/** `place` and `chord`, for each place's nearest billboard. It is measured place by place, so there is a limit. */
export async function selectPlaceGaps(scope: Scope): Promise<Sql> {
  if (scope.circles.count > MAX_PLACES)
    throw new Refusal(
      `Coverage is worked out for at most ${formatCount(MAX_PLACES)} places. Choose a brand or a category, or filter the places.`,
    );
  return selectGaps(scope);
}
