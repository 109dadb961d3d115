import { resolve } from "node:path";
import envPaths from "env-paths";

const userPaths = envPaths("nearboard", { suffix: "" });

export function dataFolder(): string {
  return resolve(/* turbopackIgnore: true */ process.env.NEARBOARD_DATA || userPaths.data);
}

export function cacheFolder(): string {
  return userPaths.cache;
}

/** A path inside the installed package. Bundles cannot tell where they lie, so `bin/` says. */
export function packagePath(...parts: string[]): string {
  return resolve(/* turbopackIgnore: true */ process.env.NEARBOARD_ROOT ?? ".", ...parts);
}
