import { randomBytes } from "node:crypto";
import { foldLabel } from "@/lib/fold-label";
import { Refusal } from "@/lib/refusal";
import type { ApiToken, NewToken } from "@/lib/team";
import type { Actor } from "../auth/actor";
import { commit } from "../records/commit";
import { type Records, readRecords } from "../records/read-records";
import { sha256 } from "../sha256";

/** The prefix lets people and secret scanners tell what it is. */
export const isNamedToken = (token: string): boolean => /^nb_[\w-]{43}$/.test(token);

export function findTokenActor(records: Records, token: string): Actor | undefined {
  const found = records.get("token", sha256(token));
  return found && { role: found.access === "full" ? "planner" : "reader", name: `the token “${found.name}”` };
}

/** Newest first. */
export const listTokens = async (): Promise<ApiToken[]> => (await readRecords()).all("token").reverse();

/** Only its hash is stored, so it takes no receipt. A repeat is refused for its name. */
export async function createToken({ name, access }: NewToken): Promise<string> {
  const token = `nb_${randomBytes(32).toString("base64url")}`;
  const id = sha256(token);
  await commit((records, write) => {
    if (records.all("token").some((other) => foldLabel(other.name) === foldLabel(name)))
      throw new Refusal(`There is already a token named "${name}". Revoke it, or choose another name.`, "conflict");
    write.put("token", id, { id, name, access, ...write.stamp });
    write.log(`Made the ${access} token “${name}”`, "access");
  });
  return token;
}

/** A second time is no fault. */
export function revokeToken(id: string): Promise<void> {
  return commit((records, write) => {
    const token = records.get("token", id);
    if (!token) return;
    write.remove("token", id);
    write.log(`Revoked the token “${token.name}”`, "access");
  });
}
