import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { run } from "./ensure-built.js";

/**
 * The path of the first of these that is installed.
 * @param {string[]} names
 */
export function findProgram(names) {
  // Debian leaves sbin off an ordinary user's PATH.
  const folders = [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin"];
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/**
 * Only as root, as in CI. Elsewhere it does nothing.
 * @param {string[]} packages
 */
export function installFromDebian(packages) {
  if (process.getuid?.() !== 0 || !existsSync("/usr/bin/apt-get")) return;
  console.error(`Installing Debian's ${packages.join(" and ")}…`);
  run(["apt-get", "update", "-qq"]);
  run(["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "install", "-y", "-qq", ...packages]);
}
