import { once } from "node:events";
import { Command, Option } from "commander";
import { authSettings } from "../auth/auth-settings";
import { disconnect } from "../clickhouse/connect";
import { readConfig } from "../config";
import { isCatalogueUnused } from "../datasets/catalogue";
import { startLogging } from "../log";
import { sweepEveryMinute } from "../records/sweep";
import { toNumber } from "./arguments";
import { offerExample } from "./offer-example";
import { runAsHost } from "./run-as-host";

export function serveCommand(): Command {
  return new Command("serve")
    .description("run the app")
    .option("--port <port>", "by default PORT, or 3000; 0 takes any free port", toNumber)
    .option("--host <host>", "the address to listen on", "127.0.0.1")
    .addOption(new Option("--dev").hideHelp())
    .action(async (options: { port?: number; host: string; dev?: boolean }) => {
      const access = authSettings(options.host);
      if (readConfig().isLogging ?? access.hasSignIn) startLogging();
      // Only a first run gets the demo, so one that was deleted stays deleted.
      if (await isCatalogueUnused()) await runAsHost("demo", { scale: "small" });
      // Loaded late, so that the other commands start without it.
      const { startServer } = await import("../http/start-server");
      const port = options.port ?? toNumber(readConfig().port ?? "3000");
      // It is solved while Next loads.
      const example = offerExample();
      const server = await startServer({ ...options, port }, access).finally(() => example);
      console.log(`Nearboard is ready at ${server.url}`);

      const stopSweeping = sweepEveryMinute();
      await Promise.race([once(process, "SIGINT"), once(process, "SIGTERM")]);
      stopSweeping();
      await server.close();
      await disconnect();
      // Next keeps timers of its own.
      process.exit(0);
    });
}
