const COLUMNS = [
  "setupCost Nullable(Float64)",
  "availability LowCardinality(String)",
  "unit String CODEC(ZSTD)",
  "facing LowCardinality(String)",
  "size LowCardinality(String)",
  "photo String CODEC(ZSTD)",
];

// Rows that are already stored read these as blank, so none is rewritten.
export const offersSchema = [
  `ALTER TABLE billboards ${COLUMNS.map((column) => `ADD COLUMN IF NOT EXISTS ${column}`).join(", ")}`,
  // Which cells were typed numbers, for a rejected row that is taken in later.
  "ALTER TABLE rejects ADD COLUMN IF NOT EXISTS numbers Array(UInt16)",
];
