import { execFileSync } from "node:child_process";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import pg from "pg";
import { findProgram, freePort, startProcess, whenReady } from "../processes";
import { GROUP_SIZES, type GroupSize, probesFromBillboards } from "../scenarios";
import { CAP_MS } from "../timing";
import { allPoints, type Contender, inSlices, SPHERE_TOLERANCE } from "./contender";

const DEBIAN_FOLDER = "/usr/lib/postgresql";
const NOBODY = 65_534;
const SETTINGS = [
  "shared_buffers=3GB",
  "work_mem=512MB",
  "maintenance_work_mem=1GB",
  "random_page_cost=1.1",
  "jit=off",
  "min_parallel_table_scan_size=0",
  "parallel_tuple_cost=0.001",
  "fsync=off",
  "max_connections=60",
  "listen_addresses=127.0.0.1",
  "unix_socket_directories=",
  `statement_timeout=${5 * CAP_MS}`,
];

export interface Postgis {
  pool: pg.Pool;
  /** A table of `id` and `at`, stored in spatial order, with a GiST index on the geography. */
  load(table: string, points: [number, number][]): Promise<void>;
  stop(): Promise<void>;
}

export async function openPostgis(): Promise<Postgis | string> {
  const initdb = findProgram(
    "initdb",
    existsSync(DEBIAN_FOLDER) ? readdirSync(DEBIAN_FOLDER).map((version) => join(DEBIAN_FOLDER, version, "bin")) : [],
  );
  if (!initdb) return "not installed (Debian: postgresql-postgis)";
  const folder = mkdtempSync(join(tmpdir(), "nearboard-postgis-"));
  // PostgreSQL refuses to run as root.
  const user = { cwd: folder, ...(process.getuid?.() === 0 && { uid: NOBODY, gid: NOBODY }) };
  if (user.uid) chownSync(folder, NOBODY, NOBODY);
  execFileSync(initdb, ["-D", folder, "-U", "bench", "-A", "trust", "--no-sync"], { ...user, stdio: "ignore" });
  const port = await freePort();
  const server = startProcess(
    join(dirname(initdb), "postgres"),
    ["-D", folder, "-p", String(port), ...SETTINGS.flatMap((setting) => ["-c", setting])],
    user,
    "SIGQUIT",
  );
  const pool = new pg.Pool({ host: "127.0.0.1", port, user: "bench", database: "postgres", max: 8 });
  await whenReady(() => pool.query("SELECT 1"));
  await pool.query("CREATE EXTENSION postgis");
  return {
    pool,
    async load(table, points) {
      await pool.query(`CREATE UNLOGGED TABLE ${table} (id serial, at geography(Point))`);
      const insert = `INSERT INTO ${table} (at) SELECT ST_Point(lon, lat)::geography FROM unnest($1::float8[], $2::float8[]) AS t (lon, lat)`;
      await inSlices(points, 100_000, (slice) =>
        pool.query(insert, [slice.map(([lon]) => lon), slice.map(([, lat]) => lat)]),
      );
      await pool.query(`CREATE INDEX ON ${table} USING gist (at)`);
      await pool.query(`VACUUM ANALYZE ${table}`);
    },
    async stop() {
      await pool.end();
      await server.stop();
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

export async function startPostgis(): Promise<Contender | string> {
  const postgis = await openPostgis();
  if (typeof postgis === "string") return postgis;
  const { pool, load, stop } = postgis;
  const nameTable = (group: GroupSize): string => `places_${group}`;
  await load("billboards", await allPoints());
  for (const group of GROUP_SIZES) await load(nameTable(group), await allPoints(group));
  const first = async (query: string, values: unknown[] = []): Promise<string> =>
    (await pool.query({ text: query, values, rowMode: "array" })).rows[0]?.[0];
  return {
    version: `PostGIS ${await first("SELECT postgis_lib_version()")}`,
    tolerance: SPHERE_TOLERANCE,
    async count(scenario, signal) {
      const [places, near] = [nameTable(scenario.places), "ST_DWithin(b.at, p.at, $1, false)"];
      // OFFSET 0 holds the planner to probing from the places.
      const query = probesFromBillboards(scenario)
        ? `SELECT count(*) FROM billboards b WHERE EXISTS (SELECT FROM ${places} p WHERE ${near})`
        : `SELECT count(*) FROM (SELECT DISTINCT near.id FROM ${places} p, LATERAL (SELECT id FROM billboards b WHERE ${near} OFFSET 0) AS near) AS matches`;
      const cancel = (): void =>
        void pool.query(
          "SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE state = 'active' AND pid != pg_backend_pid()",
        );
      signal.addEventListener("abort", cancel);
      return Number(await first(query, [scenario.radiusM]).finally(() => signal.removeEventListener("abort", cancel)));
    },
    memoryMb: async () => Number(await first("SELECT pg_total_relation_size('billboards')")) / 2 ** 20,
    stop,
  };
}
