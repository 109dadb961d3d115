import { Command } from "commander";
import { parseOrigin } from "../auth/auth-settings";
import { readConfig } from "../config";
import { callHere, callServer } from "../mcp/call-api";

export function mcpCommand(): Command {
  return new Command("mcp")
    .description("offer the read-only calls to a chat assistant, over standard input and output")
    .option("--server <url>", "ask this Nearboard, with NEARBOARD_TOKEN, instead of the data on this machine")
    .action(async ({ server }: { server?: string }) => {
      // Loaded late, so that the other commands start without the SDK.
      const { serveTools } = await import("../mcp/serve-tools");
      const { publicUrl, token, port } = readConfig();
      const call = server
        ? callServer(parseOrigin("--server", server).origin, token)
        : callHere(parseOrigin("NEARBOARD_PUBLIC_URL", publicUrl ?? `http://127.0.0.1:${port ?? 3000}`).origin);
      await serveTools(call);
    });
}
