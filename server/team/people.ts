import { Refusal } from "@/lib/refusal";
import type { People, Person, Role } from "@/lib/team";
import { type CompanySettings, getSharedRole, isAllowed, readCompanySettings } from "../auth/company-settings";
import { readConfig } from "../config";
import { commit, type Write } from "../records/commit";
import { type Records, readRecords } from "../records/read-records";
import type { PersonRecord } from "../records/record-types";
import { sha256 } from "../sha256";

/** Someone whom the provider has vouched for. */
export type SignedIn = Pick<Person, "email" | "name">;

/** A newcomer sees no rate until an admin says so. */
const findPerson = (records: Records, email: string): PersonRecord =>
  records.get("person", sha256(email)) ?? { email, role: "presenter" };

export const findRole = (records: Records, { admins }: CompanySettings, email: string): Role =>
  admins.includes(email) ? "admin" : findPerson(records, email).role;

export function noteSignIn(records: Records, write: Write, { email, name }: SignedIn): void {
  write.put("person", sha256(email), { ...findPerson(records, email), name, signedInAt: write.stamp.at });
}

export async function listPeople(): Promise<People> {
  const [company, { password, token }] = [readCompanySettings(), readConfig()];
  const sharedRole = password || token ? getSharedRole(company) : undefined;
  if (!company) return { sharedRole };
  const records = await readRecords();
  const live = records.all("session").filter(({ expiresAt }) => expiresAt > Date.now());
  const emails = new Set([...company.emails, ...records.all("person").map(({ email }) => email)]);
  const people = [...emails].sort().map(
    (email): Person => ({
      ...findPerson(records, email),
      role: findRole(records, company, email),
      isFixed: company.admins.includes(email),
      isAllowed: isAllowed(company, email),
      isListed: company.emails.includes(email),
      sessions: live.filter((session) => session.email === email).length,
    }),
  );
  return { people, sharedRole };
}

export async function changeRole({ email, role }: Pick<Person, "email" | "role">): Promise<void> {
  const company = readCompanySettings();
  if (!company) throw new Refusal("People have roles only where company sign-in is set up.");
  if (company.admins.includes(email))
    throw new Refusal(`NEARBOARD_ADMINS names ${email}, who therefore stays an admin.`);
  if (!isAllowed(company, email))
    throw new Refusal(`${email} cannot sign in. Add the address or its domain to NEARBOARD_PEOPLE first.`);
  await commit((records, write) => {
    if (records.get("person", sha256(email))?.role === role) return;
    write.put("person", sha256(email), { ...findPerson(records, email), role });
    write.log(`Made ${email} ${role === "admin" ? "an" : "a"} ${role}`, "access");
  });
}

function dropSessions(records: Records, write: Write, email: string | undefined): void {
  for (const [id, session] of records.entries("session")) if (session.email === email) write.remove("session", id);
}

/** A second time is no fault. */
export function removePerson(email: string): Promise<void> {
  return commit((records, write) => {
    if (!records.get("person", sha256(email))) return;
    write.remove("person", sha256(email));
    dropSessions(records, write, email);
    write.log(`Removed ${email}`, "access");
  });
}

/** With no address, those of the shared password. */
export function endSessions(email: string | undefined, requestId?: string): Promise<void> {
  return commit((records, write) => {
    dropSessions(records, write, email);
    write.log(`Ended the sessions of ${email ?? "the shared password"}`, "access");
  }, requestId);
}
