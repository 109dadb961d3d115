import { readConfig } from "../config";

/** The app's address as a caller knows it. The gate has already checked `Host`. */
export function findOrigin(headers: Pick<Headers, "get">): string {
  return new URL(readConfig().publicUrl ?? `http://${headers.get("host")}`).origin;
}
