import { estimateBytes, type Row } from "../table";

const BATCH_SIZE = 2 ** 20;

/** For formats that hold many rows at once, so that memory stays flat and other requests get their turn. */
export function* inBatches(count: number, rowAt: (index: number) => Row): Generator<Row[]> {
  for (let index = 0; index < count; ) {
    const rows: Row[] = [];
    for (let size = 0; index < count && size < BATCH_SIZE; index++) {
      const row = rowAt(index);
      rows.push(row);
      size += estimateBytes(row);
    }
    yield rows;
  }
}
