import { readCatalogue } from "@/server/datasets/catalogue";
import { requireAllRows } from "@/server/datasets/require-all-rows";

export const dynamic = "force-dynamic";

/** Open to all, so it does not say why. */
export async function GET(): Promise<Response> {
  const isReady = await readCatalogue()
    .then((datasets) => requireAllRows(datasets.filter(({ current }) => current)))
    .then(
      () => true,
      () => false,
    );
  return Response.json({ status: isReady ? "ready" : "unavailable" }, { status: isReady ? 200 : 503 });
}
