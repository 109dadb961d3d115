import { headers } from "next/headers";
import type { Viewer } from "@/lib/team";
import { findActor, toScreenRole } from "../auth/actor";

/** Whom a page is drawn for. It guards nothing, since a page's data comes from the operations. */
export async function readViewer(): Promise<Viewer> {
  const actor = findActor(await headers()) ?? { role: "stranger" };
  return { role: toScreenRole(actor), name: actor.name };
}
