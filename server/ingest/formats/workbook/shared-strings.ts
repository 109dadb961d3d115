import { readSync } from "node:fs";
import type { FileHandle } from "node:fs/promises";
import { MAX_SHARED_TEXT_BYTES, refuseLarger } from "../../limits";
import { spoolFile } from "../../spool-file";
import type { ZipEntry } from "../open-zip";
import type { XmlHandlers } from "../parse-xml";
import { streamPart } from "./parse-part";
import { RichText } from "./rich-text";

const PAGE_BYTES = 4096;
const CACHED_PAGES = 512;

/** The texts that cells refer to by number. They can be most of a workbook, so they wait in a file on disk. */
export class SharedStrings {
  private readonly cache = Buffer.alloc(CACHED_PAGES * PAGE_BYTES);
  /** By slot of the cache, the page that is in it. */
  private readonly pages = new Int32Array(CACHED_PAGES).fill(-1);

  /** `starts` has one more item than there are texts. */
  constructor(
    private readonly handle: FileHandle,
    private readonly starts: Uint32Array,
  ) {}

  get(index: number): string {
    const [start, end] = [this.starts[index], this.starts[index + 1]];
    if (start === undefined || end === undefined) return "";
    const [page, offset] = [Math.floor(start / PAGE_BYTES), start % PAGE_BYTES];
    if (offset + end - start > PAGE_BYTES) {
      const bytes = Buffer.allocUnsafe(end - start);
      return bytes.toString("utf8", 0, readSync(this.handle.fd, bytes, 0, bytes.length, start));
    }
    const slot = page % CACHED_PAGES;
    if (this.pages[slot] !== page) readSync(this.handle.fd, this.cache, slot * PAGE_BYTES, PAGE_BYTES, start - offset);
    this.pages[slot] = page;
    const from = slot * PAGE_BYTES + offset;
    return this.cache.toString("utf8", from, from + end - start);
  }

  close(): Promise<void> {
    return this.handle.close();
  }
}

export async function readSharedStrings(part: ZipEntry | undefined): Promise<SharedStrings> {
  const what = "The workbook's text";
  refuseLarger(what, part?.size ?? 0, MAX_SHARED_TEXT_BYTES, "Save the sheet as CSV.");
  // Room for the most that the XML could hold. What is never written takes no memory.
  const starts = new Uint32Array(Math.ceil((part?.size ?? 0) / "<si/>".length) + 1);
  const rich = new RichText();
  const waiting: string[] = [];
  let [count, size] = [0, 0];
  const handlers: XmlHandlers = {
    open: (name) => rich.open(name),
    close(name, piece) {
      if (name !== "si") return rich.close(name, piece);
      const text = rich.take().toWellFormed();
      waiting.push(text);
      size += Buffer.byteLength(text);
      starts[++count] = size;
    },
  };
  async function* readBytes(): AsyncGenerator<Buffer> {
    if (part) for await (const _ of streamPart(part, handlers)) yield Buffer.from(waiting.splice(0).join(""));
  }
  const { handle } = await spoolFile("strings", readBytes(), what, MAX_SHARED_TEXT_BYTES);
  return new SharedStrings(handle, starts.subarray(0, count + 1));
}
