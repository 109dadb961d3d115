export const linksSchema = [
  // A link's id is the hash of its token, which is never stored. Any revoking row ends it.
  `CREATE TABLE IF NOT EXISTS links (
    id String,
    created_at DateTime64(6) DEFAULT now64(6),
    revoked Bool,
    label String,
    view String
  ) ENGINE = MergeTree ORDER BY id
  SETTINGS fsync_after_insert = 1, fsync_part_directory = 1, min_rows_to_fsync_after_merge = 1`,
];
