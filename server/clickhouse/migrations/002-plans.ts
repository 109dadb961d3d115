export const plansSchema = [
  // A log: each save adds a revision. Should two claim the same one, the earlier wins.
  `CREATE TABLE IF NOT EXISTS plans (
    id UUID,
    revision UInt32,
    save UUID,
    saved_at DateTime64(6) DEFAULT now64(6),
    deleted Bool,
    name String,
    request String,
    figures String,
    plan String CODEC(ZSTD)
  ) ENGINE = MergeTree ORDER BY (id, revision)
  SETTINGS index_granularity = 1, min_bytes_for_wide_part = 0,
    fsync_after_insert = 1, fsync_part_directory = 1, min_rows_to_fsync_after_merge = 1`,
];
