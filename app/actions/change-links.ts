"use server";

import { linkIdSchema, newLinkSchema } from "@/lib/client-link";
import type { Outcome } from "@/lib/refusal";
import { act } from "@/server/http/act";
import { createLink, revokeLink } from "@/server/links/client-links";

export async function createLinkAction(input: unknown): Promise<Outcome<string>> {
  return act(newLinkSchema, input, createLink);
}

export async function revokeLinkAction(input: unknown): Promise<Outcome<void>> {
  return act(linkIdSchema, input, revokeLink);
}
