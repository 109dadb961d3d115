import { commit } from "./commit";
import { viewImport } from "./import-records";
import { isJobDead } from "./jobs";

/** How long a replaced version stays readable, for the searches that began with it. */
const GRACE_MS = 300_000;

export interface InUse {
  /** Versions and plan bodies. */
  numbers: Set<number>;
  jobs: Set<string>;
}

/** Removes the records whose time is over, and returns what the rest still need. */
export function expireRecords(now: number): Promise<InUse> {
  return commit((records, write) => {
    const [numbers, jobs] = [new Set<number>(), new Set<string>()];
    for (const kind of ["draft", "presentation", "session", "receipt"] as const) {
      for (const [id, record] of records.entries(kind)) {
        if (record.expiresAt < now) write.remove(kind, id);
        else if ("body" in record) numbers.add(record.body);
      }
    }
    for (const { body } of records.all("planRevision")) numbers.add(body);

    for (const [id, job] of records.entries("job")) {
      if (isJobDead(id, job, now)) {
        write.remove("job", id);
        continue;
      }
      jobs.add(id);
      for (const number of job.holds) numbers.add(number);
    }

    for (const stored of records.all("import")) {
      const job = viewImport(records, stored, now);
      if (!job) write.remove("import", stored.id);
      else if (job !== stored) write.put("import", job.id, job);
      if (job?.held) numbers.add(job.held.staged.publication.version);
    }

    const linked = new Set(
      records.all("link").map(({ shows }) => "places" in shows && Number.parseInt(shows.places ?? "", 10)),
    );
    const versions = new Set<number>();
    for (const { version, retired } of records.all("version")) {
      if (retired && retired.at + GRACE_MS < now && !linked.has(version)) write.remove("version", version);
      else versions.add(version);
    }
    for (const [id, { version }] of records.entries("edit")) if (!versions.has(version)) write.remove("edit", id);
    return { numbers: new Set([...numbers, ...versions]), jobs };
  });
}
