export const presentationsSchema = [
  // The part of a search that Present's address must not show, under the random id that it shows instead.
  `CREATE TABLE IF NOT EXISTS presentations (
    id String,
    query String
  ) ENGINE = MergeTree ORDER BY id
  SETTINGS fsync_after_insert = 1, fsync_part_directory = 1, min_rows_to_fsync_after_merge = 1`,
];
