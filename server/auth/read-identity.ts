import type { SignInFailure } from "@/lib/sign-in-failures";
import { emailSchema } from "@/lib/team";
import { truncate } from "@/lib/well-formed";
import type { SignedIn } from "../team/people";
import { type CompanySettings, isAllowed } from "./company-settings";

export const isGoogle = ({ issuer }: CompanySettings): boolean => issuer.hostname === "accounts.google.com";

/** Microsoft Entra sends `xms_edov` in place of `email_verified`, and Amazon Cognito sends text. */
export const isVerified = (claims: Record<string, unknown>): boolean =>
  [true, "true"].includes((claims.email_verified ?? claims.xms_edov) as string);

/** Whom the provider's claims name, if that is someone who may come in. */
export function readIdentity(company: CompanySettings, claims: Record<string, unknown>): SignedIn | SignInFailure {
  const { data: email } = emailSchema.safeParse(claims.email);
  // At many providers anyone can type any address into their own account.
  if (!email || !isVerified(claims)) return "unverified";
  // A private Google account can outlast the work address that it was made with. Only a company's has `hd`.
  const isPrivate = isGoogle(company) && !claims.hd;
  if (!(isPrivate ? company.emails.includes(email) : isAllowed(company, email))) return "not-allowed";
  return { email, name: typeof claims.name === "string" ? truncate(claims.name, 100) : undefined };
}
