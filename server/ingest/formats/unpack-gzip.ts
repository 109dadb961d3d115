import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { Refusal } from "@/lib/refusal";
import { type InputFile, readBytes, readChunks } from "../input-file";
import { MAX_FILE_BYTES, refuseBomb } from "../limits";
import { spoolFile } from "../spool-file";

/** The file itself or, if it is gzipped, its content. Then the original is closed. */
export async function unpackGzip(file: InputFile): Promise<InputFile> {
  if ((await readBytes(file, 0, 2)).toString("hex") !== "1f8b") return file;
  async function* unpacked(): AsyncGenerator<Uint8Array> {
    let size = 0;
    // The pipeline's errors surface as it is read.
    for await (const chunk of pipeline(readChunks(file), createGunzip({ chunkSize: 2 ** 20 }), () => undefined)) {
      size += chunk.length;
      refuseBomb("gzip", file.size, size);
      yield chunk;
    }
  }
  try {
    return await spoolFile(file.name, unpacked(), "Unpacked, the file", MAX_FILE_BYTES);
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code?.startsWith("Z_")
      ? new Refusal("The gzip file is damaged or cut short.")
      : error;
  } finally {
    await file.handle.close();
  }
}
