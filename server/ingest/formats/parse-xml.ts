import { decodeXML } from "entities";
import { Parser } from "saxen";
import { Refusal } from "@/lib/refusal";
import { MAX_FEATURE_BYTES, refuseLarger } from "../limits";
import type { TextReader } from "./read-text";

/** Their values are as written, with entities not decoded. */
export type Attributes = Record<string, string | undefined>;

/** Names come without their namespace prefix. */
export interface XmlHandlers {
  open?(name: string, readAttributes: () => Attributes): void;
  /** `text` is what came after the last tag, which is all of an element that has no children. */
  close?(name: string, text: string): void;
}

const dropPrefix = (name: string): string => name.slice(name.indexOf(":") + 1);

/** Yields its progress after each chunk. A DOCTYPE is skipped, so only XML's own entities are ever expanded. */
export async function* parseXml(readText: TextReader, what: string, handlers: XmlHandlers): AsyncGenerator<number> {
  let [text, sinceTag] = ["", 0];
  const parser = new Parser()
    .on("openTag", (name, readAttributes) => {
      text = "";
      sinceTag = 0;
      handlers.open?.(dropPrefix(name), readAttributes);
    })
    .on("closeTag", (name) => {
      handlers.close?.(dropPrefix(name), text);
      text = "";
      sinceTag = 0;
    })
    .on("text", (part) => {
      text += decodeXML(part);
    })
    .on("cdata", (part) => {
      text += part;
    })
    .on("error", ({ message }) => {
      throw new Refusal(`${what} is damaged or cut short: ${message}.`);
    });
  let held = "";
  for await (const chunk of readText()) {
    sinceTag += chunk.text.length;
    refuseLarger("One piece of text", sinceTag, MAX_FEATURE_BYTES);
    // The parser would end a tag at a ">" inside an attribute that a chunk cuts through.
    const end = chunk.text.lastIndexOf("<");
    if (end >= 0) parser.write(held + chunk.text.slice(0, end));
    held = end >= 0 ? chunk.text.slice(end) : held + chunk.text;
    yield chunk.progress;
  }
  parser.write(held).end();
  yield 1;
}
