import { ENGINE_USER } from "../clickhouse/engine/engine-config";
import { getDatabaseName, isEmbedded, serverUrl } from "../clickhouse/server-address";

/** SQL comments that say where a copied query runs. They hold no address and no password. */
export async function describeWhereToRun(): Promise<string> {
  const database = getDatabaseName(await serverUrl());
  const lines = isEmbedded()
    ? [
        "While Nearboard runs, save this as",
        "query.sql in its data folder, and",
        "run this command there:",
        `curl --data-binary @query.sql -u "${ENGINE_USER}:$(cat engine/password)" "http://127.0.0.1:$(cat engine/port)/?database=${database}"`,
      ]
    : [`Run this in the database ${JSON.stringify(database)}`, "of the server that CLICKHOUSE_URL names."];
  return [...lines, "Copy it afresh after an import, an edit", "or an hour: it names stored rows."]
    .map((line) => `-- ${line}\n`)
    .join("");
}
