import { once } from "node:events";
import { Command, Option } from "commander";
import { authSettings } from "../auth/auth-settings";
import { disconnect } from "../clickhouse/connect";
import { readConfig } from "../config";
import { isCatalogueUnused } from "../datasets/catalogue";
import { sweepVersions } from "../datasets/sweep-versions";
import { startServer } from "../http/start-server";
import { startLogging } from "../log";
import { toNumber } from "./arguments";
import { createDemoWithProgress } from "./demo-command";

const SWEEP_EVERY_MS = 60_000;

export function serveCommand(): Command {
  return new Command("serve")
    .description("run the app")
    .addOption(new Option("--port <port>", "0 takes any free port").env("PORT").argParser(toNumber).default(3000))
    .option("--host <host>", "the address to listen on", "127.0.0.1")
    .addOption(new Option("--dev").hideHelp())
    .action(async (options: { port: number; host: string; dev?: boolean }) => {
      const access = authSettings(options.host);
      if (readConfig().isLogging ?? access.secrets.length > 0) startLogging();
      // Only a first run gets the demo, so one that was deleted stays deleted.
      if (await isCatalogueUnused()) await createDemoWithProgress("small");
      const server = await startServer(options, access);
      console.log(`Nearboard is ready at ${server.url}`);

      const sweep = (): Promise<void> =>
        sweepVersions().catch((error) => console.error(`Could not drop old versions: ${error}`));
      void sweep();
      const sweeper = setInterval(sweep, SWEEP_EVERY_MS);
      await Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
      clearInterval(sweeper);
      await server.close();
      await disconnect();
      // Next keeps timers of its own.
      process.exit(0);
    });
}
