import { linksToPlan } from "../links/link-records";
import { findRevisions, latestRevisions } from "../plan/plan-records";
import type { Write } from "../records/commit";
import type { Records } from "../records/read-records";
import type { PlanRevisionRecord } from "../records/record-types";

export const EXAMPLE_NAME = "Synthetic example: Los Angeles";

export const hasHadExample = (records: Records): boolean => !!records.get("mark", "example");
export const markExampleGiven = (write: Write): void => write.put("mark", "example", {});

/** The example's latest revision, unless someone has made it their own by a save, a rename or a link. */
export function findUntouchedExample(records: Records): PlanRevisionRecord | undefined {
  const isAsMade = ({ isExample, name }: PlanRevisionRecord): boolean => !!isExample && name === EXAMPLE_NAME;
  return latestRevisions(records)
    .filter(isAsMade)
    .find(({ id }) => findRevisions(records, id).every(isAsMade) && linksToPlan(records, id).length === 0);
}

/** A restored demo brings its own example, or its lack of one. Returns the id of the plan that gives way. */
export function giveUpExample(records: Records, write: Write): string | undefined {
  markExampleGiven(write);
  const id = findUntouchedExample(records)?.id;
  if (id) for (const { revision } of findRevisions(records, id)) write.remove("planRevision", `${id}.${revision}`);
  return id;
}
