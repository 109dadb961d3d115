import { readCatalogue } from "@/server/datasets/catalogue";

export const dynamic = "force-dynamic";

/** Open to all, so it does not say why. */
export async function GET(): Promise<Response> {
  const isReady = await readCatalogue().then(
    () => true,
    () => false,
  );
  return Response.json({ status: isReady ? "ready" : "unavailable" }, { status: isReady ? 200 : 503 });
}
