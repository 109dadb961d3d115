import iconv from "iconv-lite";
import type { ByteSource } from "../../input-file";
import type { Cell } from "../../table";
import { findEncoding } from "../read-text";

interface Field {
  name: Buffer;
  type: string;
  start: number;
  end: number;
}

/** A shapefile's attributes. */
export interface Dbf {
  headers: string[];
  encoding: string;
  count: number;
  /** Each record's cells, or undefined for one that is marked as deleted. */
  read(): AsyncGenerator<Cell[] | undefined>;
}

const DESCRIPTOR_BYTES = 32;
const END_OF_DESCRIPTORS = 0x0d;
const DELETED = 0x2a;

/** The shapefile packages decode with Node 20's faulty Windows-1252, and bring deleted records back. */
export async function openDbf(source: ByteSource, statedEncoding: string | undefined): Promise<Dbf> {
  const head = await readHead(source);
  const [count, headerBytes, recordBytes] = [head.readUInt32LE(4), head.readUInt16LE(8), head.readUInt16LE(10)];
  const fields: Field[] = [];
  for (let at = DESCRIPTOR_BYTES, start = 1; head.readUInt8(at) !== END_OF_DESCRIPTORS; at += DESCRIPTOR_BYTES) {
    const end = start + head.readUInt8(at + 16);
    fields.push({ name: head.subarray(at, at + 11), type: head.toString("latin1", at + 11, at + 12), start, end });
    start = end;
  }
  if (recordBytes < (fields.at(-1)?.end ?? 1)) throw new RangeError("The fields do not fit in a record.");

  async function* readRecords(): AsyncGenerator<Buffer> {
    let [bytes, at] = [Buffer.alloc(0), headerBytes];
    for await (const chunk of source.read()) {
      const used = Math.min(at, bytes.length);
      [bytes, at] = [Buffer.concat([bytes.subarray(used), chunk]), at - used];
      const end = at + Math.max(0, Math.floor((bytes.length - at) / recordBytes)) * recordBytes;
      yield bytes.subarray(at, end);
      at = end;
    }
  }

  // The header is binary, and would mislead the detector.
  const encoding = await findEncoding({ size: source.size, read: readRecords }, statedEncoding);
  const decode = (bytes: Buffer): string => (iconv.decode(bytes, encoding).split("\0", 1)[0] ?? "").trim();
  return {
    headers: fields.map(({ name }) => decode(name)),
    encoding,
    count,
    async *read() {
      for await (const records of readRecords()) {
        for (let at = 0; at < records.length; at += recordBytes) {
          yield records[at] === DELETED
            ? undefined
            : fields.map(({ type, start, end }) => parseField(type, decode(records.subarray(at + start, at + end))));
        }
      }
    },
  };
}

async function readHead(source: ByteSource): Promise<Buffer> {
  for await (const chunk of source.read()) return chunk;
  return Buffer.alloc(0);
}

function parseField(type: string, text: string): Cell {
  if (type === "D") return /^0*$/.test(text) ? "" : text.replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3");
  if (type !== "N" && type !== "F") return text;
  // Asterisks stand for no value, and a long id would lose digits as a number.
  if (/^\**$/.test(text)) return "";
  return Math.abs(Number(text)) <= Number.MAX_SAFE_INTEGER ? Number(text) : text;
}
