import { DAY_MS } from "@/lib/availability";
import { isJobDead } from "./jobs";
import type { Records } from "./read-records";
import type { ImportRecord } from "./record-types";

export const isUnderWay = (job: ImportRecord | undefined): job is ImportRecord & { state: "waiting" | "running" } =>
  job?.state === "waiting" || job?.state === "running";

/** Each change of state starts a new day, and ends the hold on staged rows unless it renews it. */
export const changeImport = (job: ImportRecord, change: Partial<ImportRecord>, now = Date.now()): ImportRecord => ({
  ...job,
  held: undefined,
  ...change,
  expiresAt: now + DAY_MS,
});

/** The import as it stands, whether or not a sweep has noticed that its process or its time has ended. */
export function viewImport(records: Records, job: ImportRecord, now = Date.now()): ImportRecord | undefined {
  const fail = (cause: string): ImportRecord => {
    const failure = { message: `${cause} Nothing has changed. Import it again.`, code: "unavailable" } as const;
    return changeImport(job, { state: "failed", report: undefined, failure }, now);
  };
  if (isUnderWay(job)) {
    const owner = records.get("job", job.owner);
    return owner && !isJobDead(job.owner, owner, now) ? job : fail("Nearboard was stopped during this import.");
  }
  if (job.expiresAt >= now) return job;
  return job.state === "review" ? fail("This import was not confirmed within a day.") : undefined;
}
