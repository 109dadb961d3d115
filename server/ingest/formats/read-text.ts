import { isAscii } from "node:buffer";
import { detect } from "chardet";
import iconv from "iconv-lite";
import { Refusal } from "@/lib/refusal";
import { type InputFile, readChunks } from "../input-file";

export type TextReader = () => AsyncGenerator<{ text: string; progress: number }>;

const SAMPLE_BYTES = 100_000;
/** Zero bytes count too: they are what marks UTF-16. */
const ACCENTED_PASSAGE = /[^\0\x80-\xff]{0,12}[\0\x80-\xff]+[^\0\x80-\xff]{0,12}/g;

export async function textReader(file: InputFile, chosenEncoding?: string): Promise<TextReader> {
  const encoding = chosenEncoding ?? detect(await accentedPassages(file)) ?? "";
  if (!iconv.encodingExists(encoding)) {
    throw new Refusal(
      `The encoding "${encoding}" is not one that Nearboard reads. Name another with --encoding, such as utf-8 or windows-1252.`,
    );
  }
  return async function* () {
    const decoder = iconv.getDecoder(encoding);
    let bytesRead = 0;
    for await (const chunk of readChunks(file)) {
      bytesRead += chunk.length;
      yield { text: decoder.write(chunk), progress: bytesRead / file.size };
    }
    yield { text: decoder.end() ?? "", progress: 1 };
  };
}

/** Plain ASCII says nothing about an encoding, and a large file's first accent can come late. */
async function accentedPassages(file: InputFile): Promise<Buffer> {
  let sample = "";
  for await (const chunk of readChunks(file)) {
    if (isAscii(chunk) && !chunk.includes(0)) continue;
    sample += chunk.toString("latin1").match(ACCENTED_PASSAGE)?.join("") ?? "";
    if (sample.length > SAMPLE_BYTES) break;
  }
  return Buffer.from(sample || "ascii", "latin1");
}
