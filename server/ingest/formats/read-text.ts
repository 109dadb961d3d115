import { isAscii } from "node:buffer";
import { analyse, type Match } from "chardet";
import iconv from "iconv-lite";
import { Refusal } from "@/lib/refusal";
import type { ByteSource } from "../input-file";

export type TextReader = () => AsyncGenerator<{ text: string; progress: number }>;

export async function findEncoding(source: ByteSource, chosen?: string): Promise<string> {
  const encoding: string = chosen ?? pickEncoding(analyse(await readSample(source)));
  if (iconv.encodingExists(encoding)) return encoding;
  throw new Refusal(
    `The encoding "${encoding}" is not one that Nearboard reads. Choose another, such as utf-8 or windows-1252.`,
  );
}

/** chardet's confidence in valid UTF-8 with up to three accents. Plain English can score more than that as Latin-1. */
const FEW_ACCENTS = 80;

const pickEncoding = (guesses: Match[]): string =>
  (guesses.find(({ name, confidence }) => name === "UTF-8" && confidence >= FEW_ACCENTS) ?? guesses[0])?.name ?? "";

export function textReader(source: ByteSource, encoding: string): TextReader {
  return async function* () {
    const decoder = iconv.getDecoder(encoding);
    let bytesRead = 0;
    for await (const chunk of source.read()) {
      bytesRead += chunk.length;
      yield { text: decoder.write(chunk), progress: bytesRead / source.size };
    }
    yield { text: decoder.end() ?? "", progress: 1 };
  };
}

/** Two whole chunks, from the first that is not plain ASCII, since a large file's first accent can come late. */
async function readSample(source: ByteSource): Promise<Buffer> {
  let first: Buffer | undefined;
  const sample: Buffer[] = [];
  for await (const chunk of source.read()) {
    first ??= chunk;
    if ((sample.length > 0 || !isAscii(chunk)) && sample.push(chunk) === 2) break;
  }
  return Buffer.concat(first && sample.length === 0 ? [first] : sample);
}
