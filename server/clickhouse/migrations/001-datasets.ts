// A released migration never changes, so it shares no constant with the rest of the code.

const SYNCED = "fsync_after_insert = 1, fsync_part_directory = 1, min_rows_to_fsync_after_merge = 1";

/** By default, the parts that a merge has replaced keep their disk space for up to 13 minutes. */
const TIDY =
  "old_parts_lifetime = 5, cleanup_delay_period = 5, max_cleanup_delay_period = 10, cleanup_delay_period_random_add = 1";

/** Rows that edits add lie apart, so that a search of an unedited dataset need not look at keys. */
const BY_VERSION_AND_EDITED = "(version, bitShiftRight(key, 31))";

const PRIME_VERTICAL = "6378137 / sqrt(1 - 0.0066943799901413165 * pow(sin(radians(lat)), 2))";

/** Metres from the Earth's centre, in steps of 2⁻¹⁴ m (0.06 mm): the zero bits compress away. */
const axis = (metres: string, codec: string): string =>
  `Float64 MATERIALIZED round(${metres} * 16384) / 16384 CODEC(${codec})`;

/** Each cell comes from the coordinates, because a cell's parent is not always the point's cell. */
const CELLS = [3, 4, 5, 6, 7, 8, 9, 10].map((r) => `h3_${r} UInt64 MATERIALIZED geoToH3(lat, lon, ${r})`);

const pointColumns = (axisCodec: string): string => `
  version UInt64,
  key UInt32,
  id String,
  name String,
  market LowCardinality(String),
  extra Map(LowCardinality(String), String) CODEC(ZSTD),
  lat Float64 CODEC(Delta, ZSTD),
  lon Float64 CODEC(Delta, ZSTD),
  x ${axis(`${PRIME_VERTICAL} * cos(radians(lat)) * cos(radians(lon))`, axisCodec)},
  y ${axis(`${PRIME_VERTICAL} * cos(radians(lat)) * sin(radians(lon))`, axisCodec)},
  z ${axis(`${PRIME_VERTICAL} * (1 - 0.0066943799901413165) * sin(radians(lat))`, axisCodec)},
  ${CELLS.join(",\n  ")},
  INDEX by_lat lat TYPE minmax GRANULARITY 1,
  INDEX by_lon lon TYPE minmax GRANULARITY 1`;

export const datasetsSchema = [
  // Every search scans the uncompressed columns, and unpacking them would take longer than using them.
  `CREATE TABLE IF NOT EXISTS billboards (
    ${pointColumns("NONE")},
    reach Nullable(Float64) CODEC(NONE),
    cost Nullable(Float64) CODEC(NONE),
    format LowCardinality(String),
    vendor LowCardinality(String)
  ) ENGINE = MergeTree PARTITION BY ${BY_VERSION_AND_EDITED} ORDER BY h3_10
  SETTINGS index_granularity = 1024, min_compress_block_size = 8192, ${TIDY}, ${SYNCED}`,

  `CREATE TABLE IF NOT EXISTS places (
    ${pointColumns("LZ4")},
    brand LowCardinality(String),
    brand_key LowCardinality(String),
    category LowCardinality(String),
    category_key LowCardinality(String)
  ) ENGINE = MergeTree PARTITION BY ${BY_VERSION_AND_EDITED} ORDER BY (brand_key, category_key, h3_10)
  SETTINGS index_granularity = 4096, min_compress_block_size = 16384, ${TIDY}, ${SYNCED}`,

  // For each H3 cell that holds billboards, a sphere that holds them all.
  `CREATE TABLE IF NOT EXISTS billboard_cells (
    version UInt64,
    edit UInt32,
    resolution UInt8,
    cell UInt64 CODEC(Delta, LZ4),
    x Float32,
    y Float32,
    z Float32,
    radius_m Float32
  ) ENGINE = MergeTree PARTITION BY version ORDER BY (resolution, cell)
  SETTINGS index_granularity = 1024, min_compress_block_size = 8192, ${TIDY}, ${SYNCED}`,

  // The billboards that some weights could rank near the top.
  `CREATE TABLE IF NOT EXISTS contenders (
    version UInt64,
    key UInt32,
    id String,
    reach Nullable(Float64) CODEC(NONE),
    cost Nullable(Float64) CODEC(NONE),
    ${["x", "y", "z"].map((name) => `${name} Float64 CODEC(NONE)`).join(", ")},
    ${[3, 4, 5, 6, 7, 8, 9, 10].map((r) => `h3_${r} UInt64`).join(", ")}
  ) ENGINE = MergeTree PARTITION BY version ORDER BY h3_10 SETTINGS ${TIDY}, ${SYNCED}`,

  `CREATE TABLE IF NOT EXISTS place_groups (
    version UInt64,
    edit UInt32,
    brand_key String,
    category_key String,
    brand String,
    category String,
    places Int64
  ) ENGINE = MergeTree PARTITION BY version ORDER BY (brand_key, category_key)
  SETTINGS ${TIDY}, ${SYNCED}`,

  `CREATE TABLE IF NOT EXISTS rejects (
    version UInt64,
    line UInt32,
    reason String,
    cells Array(String)
  ) ENGINE = MergeTree PARTITION BY version ORDER BY line SETTINGS ${TIDY}, ${SYNCED}`,

  `CREATE TABLE IF NOT EXISTS edits (
    version UInt64,
    revision UInt32,
    id UInt32,
    adds Bool,
    removes Nullable(UInt32)
  ) ENGINE = MergeTree PARTITION BY version ORDER BY revision SETTINGS ${TIDY}, ${SYNCED}`,

  `CREATE TABLE IF NOT EXISTS leases (
    id UInt64,
    host String,
    pid UInt32,
    taken_at DateTime DEFAULT now()
  ) ENGINE = MergeTree ORDER BY id TTL taken_at + INTERVAL 7 DAY`,

  `CREATE TABLE IF NOT EXISTS catalogue (
    kind Enum8('billboards' = 1, 'places' = 2),
    name String,
    published_at DateTime64(6) DEFAULT now64(6),
    version UInt64,
    rows UInt64,
    rejected UInt64,
    reach_range Array(Float64),
    cost_range Array(Float64),
    synthetic Bool,
    currency String,
    source String,
    extra_columns Array(String)
  ) ENGINE = MergeTree ORDER BY (kind, name, published_at) SETTINGS ${SYNCED}`,
];
