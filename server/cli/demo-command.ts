import { Command, Option } from "commander";
import { formatCount } from "@/lib/format";
import { DEMO_SCALES } from "../demo/demo-scales";
import { offerExample } from "./offer-example";
import { printResult } from "./output";
import { runAsHost } from "./run-as-host";

export function demoCommand(): Command {
  return new Command("demo")
    .description("generate synthetic billboards and places")
    .addOption(new Option("--scale <scale>", "how much data").choices(Object.keys(DEMO_SCALES)).default("small"))
    .option("--json", "print the result as JSON")
    .action(async ({ scale, json }: { scale: string; json?: boolean }) => {
      const made = await runAsHost("demo", { scale });
      await offerExample();
      printResult(made, json, ({ name, billboards, places }) => [
        `Made ${formatCount(billboards)} synthetic billboards and ${formatCount(places)} synthetic places, both named "${name}".`,
      ]);
    });
}
