import { isReady } from "@/server/clickhouse/is-ready";

export const dynamic = "force-dynamic";

/** Open to all, so it does not say why. */
export async function GET(): Promise<Response> {
  return (await isReady())
    ? Response.json({ status: "ready" })
    : Response.json({ status: "unavailable" }, { status: 503 });
}
