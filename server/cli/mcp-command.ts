import { Command } from "commander";
import { parseOrigin } from "../access/access-settings";
import { callHere, callServer } from "../mcp/call-api";
import { stopBuildingAhead } from "../search/build-ahead";

export function mcpCommand(): Command {
  return new Command("mcp")
    .description("offer the read-only calls to a chat assistant, over standard input and output")
    .option("--server <url>", "ask this Nearboard, with NEARBOARD_TOKEN, instead of the data on this machine")
    .action(async ({ server }: { server?: string }) => {
      const { NEARBOARD_PUBLIC_URL, NEARBOARD_TOKEN, PORT } = process.env;
      const call = server
        ? callServer(parseOrigin("--server", server).origin, NEARBOARD_TOKEN)
        : callHere(
            parseOrigin("NEARBOARD_PUBLIC_URL", NEARBOARD_PUBLIC_URL || `http://127.0.0.1:${PORT || 3000}`).origin,
          );
      stopBuildingAhead();
      // Loaded late, so that the other commands start without the SDK.
      const { serveTools } = await import("../mcp/serve-tools");
      await serveTools(call);
    });
}
