import { execFile } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { promisify } from "node:util";
import { Refusal } from "@/lib/refusal";
import { childEnvironment, readConfig } from "../../config";
import { cacheFolder, packagePath } from "../../folders";

const WHEEL = "chdb-core==26.7.3";
const ELSEWHERE = "set CLICKHOUSE_URL to use a ClickHouse server";

/** Opens the listener, records its port, then blocks until standard input ends. */
const SERVE_SQL = `SYSTEM START LISTEN HTTP;
SELECT getServerPort('http_port') INTO OUTFILE 'port' TRUNCATE FORMAT TSV;
SELECT * FROM file('-', LineAsString) FORMAT Null`;

export interface EngineCommand {
  program: string;
  args: string[];
  env: NodeJS.ProcessEnv;
}

/** How to run ClickHouse here: from npm's library or, where npm has none, from the makers' wheel. */
export async function engineCommand(storePath: string): Promise<EngineCommand> {
  refuseUnsupportedSystem();
  const library = readConfig().forceWheel ? undefined : findLibrary();
  if (library) {
    const host = packagePath("dist", "library-host.js");
    return {
      program: process.execPath,
      args: [host, library, `--path=${storePath}`, `--query=${SERVE_SQL}`],
      env: childEnvironment(),
    };
  }
  const script = "import sys, chdb; chdb._chdb.query(sys.argv[1], path=sys.argv[2])";
  return {
    program: "python3",
    args: ["-c", script, SERVE_SQL, storePath],
    env: childEnvironment({ PYTHONPATH: await installWheel() }),
  };
}

function refuseUnsupportedSystem(): void {
  if (process.platform === "win32") {
    throw new Refusal(`The embedded ClickHouse has no Windows build. Run Nearboard in WSL, or ${ELSEWHERE}.`);
  }
  if (existsSync("/etc/alpine-release")) {
    throw new Refusal(`The embedded ClickHouse has no Alpine build. Use a glibc system, or ${ELSEWHERE}.`);
  }
}

function findLibrary(): string | undefined {
  // Loaded past the bundlers, as it looks for its platform package from its own folder.
  const chdb: typeof import("chdb/libchdb") = createRequire(packagePath("package.json"))("chdb/libchdb");
  return chdb.tryResolveLibchdb()?.path;
}

async function installWheel(): Promise<string> {
  const folder = join(cacheFolder(), `${WHEEL.replace("==", "-")}-${process.arch}`);
  if (existsSync(folder)) return folder;
  console.error(`Installing ClickHouse (${WHEEL}) with pip, once…`);
  mkdirSync(cacheFolder(), { recursive: true });
  const draft = mkdtempSync(`${folder}-`);
  try {
    await promisify(execFile)("python3", ["-m", "pip", "install", "--no-deps", "--target", draft, WHEEL]);
    renameSync(draft, folder);
  } catch (error) {
    rmSync(draft, { recursive: true, force: true });
    // Another first run may have finished before this one.
    if (existsSync(folder)) return folder;
    const cause = String(error).trim().split("\n").at(-1);
    throw new Refusal(`Could not install ${WHEEL}: ${cause} Install Python 3 with pip, or ${ELSEWHERE}.`);
  }
  return folder;
}
