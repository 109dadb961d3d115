import { MAX_SHARED_TEXT_BYTES, refuseLarger } from "../../limits";
import type { ZipEntry } from "../open-zip";
import { parsePart } from "./parse-part";
import { RichText } from "./rich-text";

/** The texts that cells refer to by number. They are kept as bytes: as strings they take several times the memory. */
export class SharedStrings {
  private readonly bytes: Buffer;
  private readonly ends: Uint32Array;
  private count = 0;

  /** Both are sized for the most that the XML could hold. Pages that are never written take no memory. */
  private constructor(xmlBytes: number) {
    this.bytes = Buffer.alloc(3 * xmlBytes);
    this.ends = new Uint32Array(Math.ceil(xmlBytes / "<si/>".length) + 1);
  }

  static async read(part: ZipEntry | undefined): Promise<SharedStrings> {
    refuseLarger("The workbook's text", part?.size ?? 0, MAX_SHARED_TEXT_BYTES, "Save the sheet as CSV.");
    const strings = new SharedStrings(part?.size ?? 0);
    const rich = new RichText();
    await parsePart(part, {
      open: (name) => rich.open(name),
      close: (name, text) => (name === "si" ? strings.add(rich.take()) : rich.close(name, text)),
    });
    return strings;
  }

  get byteLength(): number {
    return (this.ends[this.count] ?? 0) + 4 * this.count;
  }

  get(index: number): string {
    return index >= 0 && index < this.count ? this.bytes.toString("utf8", this.ends[index], this.ends[index + 1]) : "";
  }

  private add(text: string): void {
    const start = this.ends[this.count] ?? 0;
    this.ends[++this.count] = start + this.bytes.write(text, start);
  }
}
