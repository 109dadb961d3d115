import { printable } from "./output";
import { runAsHost } from "./run-as-host";

/** The example brief is a nicety, so its failure stops no command. The next start tries again. */
export async function offerExample(): Promise<void> {
  await runAsHost("saveExample", {}).catch((error: Error) =>
    console.error(printable(`The demo's example brief was not made: ${error.message}`)),
  );
}
