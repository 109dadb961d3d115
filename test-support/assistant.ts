import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

/** The SDK's own client, talking to `nearboard mcp`. */
export async function connectAssistant(env, options = []) {
  const client = new Client({ name: "test", version: "1" });
  const args = ["bin/nearboard.js", "mcp", ...options];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env: { ...process.env, ...env } }));
  return {
    client,
    /** The answer, or the text of a failure. */
    async ask(name, input = {}) {
      const { isError, content, structuredContent } = await client.callTool({ name, arguments: input }, undefined, {
        timeout: 120_000,
      });
      return isError ? content[0].text : structuredContent;
    },
  };
}
