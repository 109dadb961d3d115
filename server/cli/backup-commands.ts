import { Command } from "commander";
import { counted } from "@/lib/format";
import { printResult } from "./output";
import { runAsHost } from "./run-as-host";

const fileCommand = (name: string, description: string): Command =>
  new Command(name).description(description).argument("<file>").option("--json", "print the result as JSON");

const describeContent = (datasets: number): string =>
  `${counted(datasets, "dataset")}, with the plans and client links`;

export function backupCommands(): Command[] {
  return [
    fileCommand("backup", "save everything to one file").action(async (path: string, { json }: { json?: boolean }) =>
      printResult(await runAsHost("backup", { path }), json, ({ datasets }) => [`Saved ${describeContent(datasets)}.`]),
    ),
    fileCommand("restore", "load a backup into an empty store").action(
      async (path: string, { json }: { json?: boolean }) =>
        printResult(await runAsHost("restore", { path }), json, ({ datasets, links }) => [
          `Restored ${describeContent(datasets)}.`,
          ...(links > 0
            ? [
                `${counted(links, "client link")} ${links === 1 ? "is" : "are"} off. On the Plans page, turn on any that should still work.`,
              ]
            : []),
        ]),
    ),
  ];
}
