import { Command } from "commander";
import { isRefusal } from "@/lib/refusal";
import { disconnect } from "../clickhouse/connect";
import { dropCachedTables } from "../datasets/scratch-cache";
import { backupCommands } from "./backup-commands";
import { changeCommand } from "./change-command";
import { demoCommand } from "./demo-command";
import { importCommand, remapCommand } from "./import-command";
import { mcpCommand } from "./mcp-command";
import { nearbyCommand } from "./nearby-command";
import { planCommand } from "./plan-command";
import { searchCommand } from "./search-command";
import { serveCommand } from "./serve-command";

const program = new Command("nearboard").description("The best billboards near a brand's shops, exactly.");
for (const command of [
  serveCommand(),
  demoCommand(),
  importCommand(),
  changeCommand(),
  remapCommand(),
  searchCommand(),
  planCommand(),
  nearbyCommand(),
  ...backupCommands(),
  mcpCommand(),
])
  program.addCommand(command);

// A reader such as `head` may leave early.
process.stdout.on("error", () => process.exit());

try {
  await program.parseAsync();
} catch (error) {
  const isPlain = isRefusal(error) || (error instanceof Error && "syscall" in error);
  console.error(isPlain ? error.message : error);
  process.exitCode = 1;
} finally {
  await dropCachedTables().catch(() => undefined);
  await disconnect();
}
