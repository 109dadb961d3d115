import { resolve } from "node:path";
import envPaths from "env-paths";
import { readConfig } from "./config";

const userPaths = envPaths("nearboard", { suffix: "" });

export function dataFolder(): string {
  return resolve(/* turbopackIgnore: true */ readConfig().dataFolder ?? userPaths.data);
}

export function cacheFolder(): string {
  return userPaths.cache;
}

/** A path inside the installed package. Bundles cannot tell where they lie, so `bin/` says. */
export function packagePath(...parts: string[]): string {
  return resolve(/* turbopackIgnore: true */ readConfig().packageRoot ?? ".", ...parts);
}
