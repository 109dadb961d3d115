import { execFileSync } from "node:child_process";
import { chownSync, existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import pg from "pg";
import { findProgram, freePort, makeScratchFolder, startProcess, whenReady } from "../processes";
import { GROUP_SIZES, type GroupSize, probesFromBillboards } from "../scenarios";
import { allPoints, type Contender, inSlices, type LonLat, RIVAL_CAP_MS, SPHERE_TOLERANCE } from "./contender";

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
];

const NEARBY = `
  SELECT id, count(*) OVER () AS matched FROM billboards, geography(ST_Point($1, $2)) AS probe
  WHERE ST_DWithin(at, probe, $3, false) ORDER BY at <-> probe LIMIT 100`;

/** A table of `id` and `at`, stored in spatial order, with a GiST index on the geography. */
async function load(pool: pg.Pool, table: string, points: LonLat[]): Promise<void> {
  await pool.query(`CREATE UNLOGGED TABLE ${table} (id serial, at geography(Point))`);
  const insert = `INSERT INTO ${table} (at) SELECT ST_Point(lon, lat)::geography FROM unnest($1::float8[], $2::float8[]) AS t (lon, lat)`;
  await inSlices(points, 100_000, (slice) =>
    pool.query(insert, [slice.map(([lon]) => lon), slice.map(([, lat]) => lat)]),
  );
  await pool.query(`CREATE INDEX ON ${table} USING gist (at)`);
  await pool.query(`VACUUM ANALYZE ${table}`);
}

export async function startPostgis(): Promise<Contender | string> {
  const initdb = findProgram(
    "initdb",
    existsSync(DEBIAN_FOLDER) ? readdirSync(DEBIAN_FOLDER).map((version) => join(DEBIAN_FOLDER, version, "bin")) : [],
  );
  if (!initdb) return "not installed (Debian: postgresql-postgis)";
  const folder = makeScratchFolder();
  // PostgreSQL refuses to run as root.
  const user = { cwd: folder, ...(process.getuid?.() === 0 && { uid: NOBODY, gid: NOBODY }) };
  if (user.uid) chownSync(folder, NOBODY, NOBODY);
  execFileSync(initdb, ["-D", folder, "-U", "bench", "-A", "trust", "--no-sync"], { ...user, stdio: "ignore" });
  const port = await freePort();
  startProcess(
    join(dirname(initdb), "postgres"),
    ["-D", folder, "-p", String(port), ...SETTINGS.flatMap((setting) => ["-c", setting])],
    user,
    "SIGQUIT",
  );
  const pool = new pg.Pool({ host: "127.0.0.1", port, user: "bench", database: "postgres", max: 8 });
  await whenReady(() => pool.query("SELECT 1"));
  await pool.query("CREATE EXTENSION postgis");
  const nameTable = (group: GroupSize): string => `places_${group}`;
  await load(pool, "billboards", await allPoints());
  for (const group of GROUP_SIZES) await load(pool, nameTable(group), await allPoints(group));
  const first = async (query: string, values: unknown[] = []): Promise<string> =>
    (await pool.query({ text: query, values, rowMode: "array" })).rows[0]?.[0];
  return {
    version: `PostGIS ${await first("SELECT postgis_lib_version()")}`,
    capMs: RIVAL_CAP_MS,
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
    countNearby: async (at, radiusM) =>
      Number((await pool.query({ name: "nearby", text: NEARBY, values: [...at, radiusM] })).rows[0]?.matched ?? 0),
    memoryMb: async () => Number(await first("SELECT pg_total_relation_size('billboards')")) / 2 ** 20,
  };
}
