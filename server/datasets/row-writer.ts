import { Readable } from "node:stream";
import { withClient } from "../clickhouse/connect";
import { jsonRow } from "../clickhouse/json-row";

const BATCH_BYTES = 16 * 2 ** 20;

/** Inserts rows in large batches, one in flight while the next fills, so memory stays flat. */
export class RowWriter {
  private chunks: Buffer[] = [];
  private bytes = 0;
  private inFlight: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly table: string,
    private readonly columns: readonly string[],
  ) {}

  async write(rows: unknown[][]): Promise<void> {
    if (rows.length === 0) return;
    const chunk = Buffer.from(`${rows.map(jsonRow).join("\n")}\n`);
    this.chunks.push(chunk);
    this.bytes += chunk.length;
    if (this.bytes >= BATCH_BYTES) await this.send();
  }

  async finish(): Promise<void> {
    if (this.bytes > 0) await this.send();
    await this.inFlight;
  }

  /** Waits for the insert in flight, so that nothing lands after its version has been dropped. */
  async abandon(): Promise<void> {
    await this.inFlight.catch(() => undefined);
  }

  private async send(): Promise<void> {
    const chunks = this.chunks;
    [this.chunks, this.bytes] = [[], 0];
    await this.inFlight;
    this.inFlight = withClient(async (client) => {
      const { stream } = await client.exec({
        query: `INSERT INTO ${this.table} (${this.columns.join(", ")}) FORMAT JSONCompactEachRow`,
        values: Readable.from(chunks, { objectMode: false }),
        clickhouse_settings: { wait_end_of_query: 1 },
      });
      await stream.toArray();
    });
    // Its failure surfaces when it is next awaited.
    this.inFlight.catch(() => undefined);
  }
}
