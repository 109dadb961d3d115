import { Command } from "commander";
import { counted } from "@/lib/format";
import { backUp } from "../backup/back-up";
import { restore } from "../backup/restore";
import { printResult } from "./output";

export function backupCommands(): Command[] {
  const command = (
    name: string,
    description: string,
    done: string,
    work: (path: string) => Promise<{ datasets: number }>,
  ): Command =>
    new Command(name)
      .description(description)
      .argument("<file>")
      .option("--json", "print the result as JSON")
      .action(async (path: string, { json }: { json?: boolean }) =>
        printResult(await work(path), json, ({ datasets }) => [
          `${done} ${counted(datasets, "dataset")}, with the plans and client links.`,
        ]),
      );
  return [
    command("backup", "save everything to one file", "Saved", backUp),
    command("restore", "load a backup into an empty store", "Restored", restore),
  ];
}
