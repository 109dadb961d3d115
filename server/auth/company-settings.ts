import { Refusal } from "@/lib/refusal";
import { emailSchema, type Role } from "@/lib/team";
import { readConfig } from "../config";
import { isLoopback } from "./is-loopback";

/** Sign-in through the company's OpenID Connect provider. Addresses and domains are in lower case. */
export interface CompanySettings {
  issuer: URL;
  clientId: string;
  clientSecret: string;
  admins: string[];
  /** The admins, and everyone else who is named by their address. */
  emails: string[];
  domains: string[];
}

export function readCompanySettings(): CompanySettings | undefined {
  const { oidcIssuer, oidcClientId: clientId, oidcClientSecret: clientSecret, admins, people } = readConfig();
  if (!(oidcIssuer || clientId || clientSecret || admins.length > 0 || people.length > 0)) return undefined;
  if (!oidcIssuer) throw refuseMissing("NEARBOARD_OIDC_ISSUER");
  if (!clientId) throw refuseMissing("NEARBOARD_OIDC_CLIENT_ID");
  if (!clientSecret) throw refuseMissing("NEARBOARD_OIDC_CLIENT_SECRET");
  if (admins.length === 0) throw refuseMissing("NEARBOARD_ADMINS");
  const issuer = URL.canParse(oidcIssuer) ? new URL(oidcIssuer) : undefined;
  if (!issuer || !(issuer.protocol === "https:" || (issuer.protocol === "http:" && isLoopback(issuer.hostname))))
    throw new Refusal("NEARBOARD_OIDC_ISSUER must be an https address, such as https://accounts.google.com.");

  const isDomain = (entry: string): boolean => entry.lastIndexOf("@") <= 0;
  const adminEmails = admins.map((entry) =>
    parseEmail(entry, `NEARBOARD_ADMINS takes email addresses, not "${entry}".`),
  );
  const parseEntry = (entry: string): string =>
    parseEmail(
      isDomain(entry) ? `anyone@${entry.replace(/^@/, "")}` : entry,
      `NEARBOARD_PEOPLE takes email addresses and domains, such as example.com, not "${entry}".`,
    );
  return {
    issuer,
    clientId,
    clientSecret,
    admins: adminEmails,
    emails: [...adminEmails, ...people.filter((entry) => !isDomain(entry)).map(parseEntry)],
    domains: people.filter(isDomain).map(parseEntry).map(getDomain),
  };
}

const refuseMissing = (setting: string): Refusal => new Refusal(`Company sign-in needs ${setting} too.`);

function parseEmail(text: string, complaint: string): string {
  const { data } = emailSchema.safeParse(text);
  if (!data) throw new Refusal(complaint);
  return data;
}

const getDomain = (email: string): string => email.slice(email.lastIndexOf("@") + 1);

export const isAllowed = ({ emails, domains }: CompanySettings, email: string): boolean =>
  emails.includes(email) || domains.includes(getDomain(email));

/** Where people sign in as themselves, a secret that many know must not hand out roles. */
export const getSharedRole = (company: CompanySettings | undefined): Role => (company ? "planner" : "admin");
