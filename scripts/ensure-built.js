// Runs before any package is installed, so it uses only Node's own modules.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
const PACKAGES = ["package-lock.json"];
const INSTALL = ["npm", "ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];

export function installPackages() {
  step("Installing packages", "node_modules", PACKAGES, INSTALL);
}

/** The clients of other databases, which only the benchmark needs. */
export function installBenchPackages() {
  step(
    "Installing the benchmark's packages",
    "bench/node_modules",
    ["bench/package-lock.json"],
    [...INSTALL, "--prefix=bench"],
  );
}

/**
 * Installs and builds whatever is missing or older than its source. The command line is always built.
 * @param {{ geography: boolean, app: boolean, packages?: boolean }} wanted
 */
export function ensureBuilt({ geography, app, packages = true }) {
  if (packages) installPackages();
  const source = [...PACKAGES, "lib", "server"];
  step(
    "Building the command line",
    "dist",
    [...source, "scripts/build-cli.js", "scripts/bundle.js"],
    [process.execPath, "scripts/build-cli.js"],
  );
  if (geography) {
    step(
      "Building the offline map",
      "public/basemap",
      [...PACKAGES, "scripts/geography", "scripts/precompress.js"],
      [process.execPath, "scripts/geography/build.js"],
    );
  }
  if (app) {
    const inputs = [...source, "app", "components", "next.config.ts", "scripts/build-app.js", "scripts/precompress.js"];
    step("Building the app", ".next", inputs, [process.execPath, "scripts/build-app.js"]);
  }
}

/**
 * Runs a program from the root, and ends this process if it fails.
 * @param {string[]} command
 * @param {2 | "inherit"} output By default standard error, which leaves standard output to a command's JSON.
 */
export function run([program = "", ...args], output = 2) {
  const env = { ...process.env, NEXT_TELEMETRY_DISABLED: "1" };
  const { status, error } = spawnSync(program, args, { cwd: ROOT, env, stdio: ["ignore", output, 2] });
  if (error) console.error(error.message);
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * @param {string} title
 * @param {string} output The folder that the command fills.
 * @param {string[]} inputs
 * @param {string[]} command
 */
function step(title, output, inputs, command) {
  const stamp = join(ROOT, output, ".source-hash");
  const hash = hashFiles(inputs);
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === hash) return;
  console.error(`${title}…`);
  rmSync(stamp, { force: true });
  run(command);
  writeFileSync(stamp, hash);
}

/** @param {string[]} inputs */
function hashFiles(inputs) {
  const hash = createHash("sha256").update(process.platform + process.arch);
  for (const input of inputs) {
    const path = join(ROOT, input);
    const names = statSync(path).isDirectory() ? readdirSync(path, { recursive: true, encoding: "utf8" }).sort() : [""];
    for (const name of names.filter((file) => !file.endsWith(".test.ts"))) {
      if (statSync(join(path, name)).isFile()) hash.update(name).update(readFileSync(join(path, name)));
    }
  }
  return hash.digest("hex");
}
