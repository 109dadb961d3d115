import type { IncomingMessage } from "node:http";
import { ROUTES } from "@/lib/contracts/routes";

/** A name has no leading dot and no escape, so it cannot climb out. */
const NAME = String.raw`[\w~-][\w.~-]*`;
const OPEN_TO_READ = new RegExp(`^/(sign-in|icon\\.svg|link/[\\w-]+|(basemap|_next/static)(/${NAME})+)$`);
const OPEN_ROUTES = ROUTES.filter(({ contract }) => contract.permission === "link");

/** Whether a request may go on without a sign-in. */
export function isOpen({ method = "", headers }: IncomingMessage, path: string): boolean {
  // Next runs a server action at any path that its header is sent to.
  if (headers["next-action"]) return false;
  if (OPEN_ROUTES.some((route) => route.method === method && route.path === path)) return true;
  return ["GET", "HEAD"].includes(method) && OPEN_TO_READ.test(path);
}
