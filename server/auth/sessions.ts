import { createHmac, randomBytes, scryptSync } from "node:crypto";
import { withAuthor } from "../records/author";
import type { Records } from "../records/read-records";
import { sha256 } from "../sha256";
import { findRole, noteSignIn, type SignedIn } from "../team/people";
import type { Actor } from "./actor";
import type { AuthSettings } from "./auth-settings";
import { getSharedRole, isAllowed } from "./company-settings";
import { changeSignIns, lookUp } from "./sign-in-records";

export const SESSION_SECONDS = 14 * 24 * 3600;
const SHARED_NAME = "the shared password";

export interface Sessions {
  /** For a person, or else for the shared password. Returns the token for the cookie. */
  start(person?: SignedIn): Promise<string>;
  /** Whose it is, with the role that they have now. */
  find(token: string): Promise<Actor | undefined>;
  end(token: string): Promise<void>;
}

/** A record's id is a hash of its token, so the store holds no usable cookie. */
export function createSessions({ secrets, company }: Pick<AuthSettings, "secrets" | "company">): Sessions {
  // Keyed, so that a new secret ends all that the old one began.
  const key = scryptSync(secrets.join("\n"), "nearboard session", 32);
  const toSharedId = (token: string): string => createHmac("sha256", key).update(token).digest("hex");

  function findActor(records: Records, token: string): Actor | undefined {
    const { expiresAt = 0, email } =
      records.get("session", sha256(token)) ?? records.get("session", toSharedId(token)) ?? {};
    if (expiresAt <= Date.now()) return undefined;
    if (!email) return { role: getSharedRole(company), name: SHARED_NAME };
    return company && isAllowed(company, email) ? { role: findRole(records, company, email), name: email } : undefined;
  }
  const find = (token: string): Promise<Actor | undefined> => lookUp((records) => findActor(records, token));

  return {
    async start(person) {
      const token = randomBytes(32).toString("base64url");
      const session = { expiresAt: Date.now() + SESSION_SECONDS * 1000, email: person?.email };
      await withAuthor(person?.email ?? SHARED_NAME, () =>
        changeSignIns((records, write) => {
          write.put("session", person ? sha256(token) : toSharedId(token), session);
          if (person) noteSignIn(records, write, person);
          write.log("Signed in", "access");
        }),
      );
      return token;
    },
    find,
    async end(token) {
      // Anyone may ask, so only a real session gets to queue with the team's changes.
      if (!(await find(token))) return;
      await changeSignIns((records, write) => {
        for (const id of [sha256(token), toSharedId(token)])
          if (records.get("session", id)) write.remove("session", id);
      });
    },
  };
}
