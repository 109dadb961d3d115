import { isUtf8 } from "node:buffer";
import { pipeline } from "node:stream";
import { createInflateRaw } from "node:zlib";
import { type Entry, fromFdPromise, type ZipFile } from "yauzl";
import { formatCount } from "@/lib/format";
import { isRefusal, Refusal } from "@/lib/refusal";
import { type ByteSource, type InputFile, readChunks } from "../input-file";
import { MAX_FILE_BYTES, MAX_ZIP_ENTRIES, OverLimit, refuseBomb, refuseLarger } from "../limits";

export interface ZipEntry extends ByteSource {
  name: string;
}

/** By path, in lower case. */
export type Zip = Map<string, ZipEntry>;

/** The text of a larger chunk goes where only a full garbage collection frees it. */
const UNPACKED_CHUNK_BYTES = 2 ** 16;
/** Folders, and what macOS adds beside each file. */
const NOT_CONTENT = /\/$|(^|\/)(__MACOSX\/|\.)/;

function refuseDamaged(error?: unknown): never {
  throw isRefusal(error)
    ? error
    : new Refusal("This is not a readable XLSX workbook or zip file. It is damaged or cut short.");
}

/** Lists a zip file. Nothing is unpacked until it is read, and nothing is written to disk. */
export async function openZip(file: InputFile): Promise<Zip> {
  const entries: Zip = new Map();
  let unpacked = 0;
  try {
    // The descriptor stays the file's to close.
    const zip = await fromFdPromise(file.handle.fd, { autoClose: false });
    if (zip.entryCount > MAX_ZIP_ENTRIES)
      throw new OverLimit(`The zip file holds more than the limit of ${formatCount(MAX_ZIP_ENTRIES)} files.`);
    for await (const entry of zip.eachEntry()) {
      // macOS writes names in UTF-8 without saying so.
      const name = isUtf8(entry.fileNameRaw) ? entry.fileNameRaw.toString().replaceAll("\\", "/") : entry.fileName;
      if (NOT_CONTENT.test(name)) continue;
      unpacked += entry.uncompressedSize;
      entries.set(name.toLowerCase(), { name, size: entry.uncompressedSize, read: () => unpack(file, zip, entry) });
    }
  } catch (error) {
    refuseDamaged(error);
  }
  refuseBomb("zip", file.size, unpacked);
  refuseLarger("Unpacked, the file", unpacked, MAX_FILE_BYTES);
  return entries;
}

/** The library's own streams come 16 KB at a time, which is slow, and too little to recognise a format by. */
async function* unpack(file: InputFile, zip: ZipFile, entry: Entry): AsyncGenerator<Buffer> {
  if (!entry.canDecodeFileData())
    throw new Refusal("The zip file has a password, or an unusual compression. Unzip it, and import what it holds.");
  let size = 0;
  try {
    const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
    const packed = readChunks(file, fileDataStart, fileDataStart + entry.compressedSize);
    // The pipeline's errors surface as it is read.
    const chunks =
      entry.compressionMethod === 0
        ? packed
        : pipeline(packed, createInflateRaw({ chunkSize: UNPACKED_CHUNK_BYTES }), () => undefined);
    for await (const chunk of chunks) {
      size += chunk.length;
      // The limits were checked against the stated size.
      if (size > entry.uncompressedSize) break;
      yield chunk;
    }
  } catch (error) {
    refuseDamaged(error);
  }
  if (size !== entry.uncompressedSize) refuseDamaged();
}
