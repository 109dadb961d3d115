import { join } from "node:path";
import { filterText } from "@/lib/filter";
import { SCRATCH_NAME, type Subject } from "./operation-inputs";
import { type CommandOptions, makeScratchFolder, runCommand } from "./processes";

export interface CommandInput extends CommandOptions {
  args: string[];
  /** It copies or replaces the whole store, which takes minutes at national scale. */
  isWholeStore?: boolean;
}

/** An input for each command but `serve`, whose time is the app's start. It fails if `--help` lists one that has none. */
export async function listCommandInputs({ request, at, budget, file }: Subject): Promise<Record<string, CommandInput>> {
  const { billboards, places, brands, radiusM, filters } = request;
  const repeat = (option: string, values: string[]): string[] => values.flatMap((value) => [option, value]);
  const search = [
    ...repeat("--billboards", billboards),
    ...repeat("--brand", brands),
    ...repeat("--where", filters.map(filterText)),
    ...["--places", places, "--radius", `${radiusM}m`],
  ];
  const backup = join(makeScratchFolder(), "backup");
  const clientInfo = { name: "benchmark", version: "1" };
  const messages = [
    { id: 1, method: "initialize", params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo } },
    { id: 2, method: "tools/list" },
  ];
  const inputs: Record<string, CommandInput> = {
    search: { args: search },
    plan: { args: [...search, "--budget", String(3 * budget)] },
    nearby: { args: ["billboards", "--in", billboards[0] ?? "", "--at", `${at.lat},${at.lon}`, "--radius", "300m"] },
    import: { args: ["billboards", file.path, "--name", SCRATCH_NAME] },
    remap: { args: ["billboards", SCRATCH_NAME, "--cost-period", "week"] },
    change: { args: ["billboards", SCRATCH_NAME, "--currency", "USD"] },
    mcp: { args: [], input: messages.map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`).join("") },
    backup: { args: [backup], isWholeStore: true },
    restore: { args: [backup], folder: makeScratchFolder(), isWholeStore: true },
    demo: { args: ["--scale", "small"], isWholeStore: true },
  };
  const listed = (await runCommand(["--help"])).split("Commands:")[1]?.match(/(?<=^ {2})\w+/gm);
  const missing = listed?.filter((name) => !(name in inputs) && name !== "serve" && name !== "help");
  if (missing?.length !== 0) throw new Error(`No input for the command ${missing ?? "list"}.`);
  return inputs;
}
