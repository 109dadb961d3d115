import type { ByteSource } from "../../input-file";
import { parseXml, type XmlHandlers } from "../parse-xml";
import { textReader } from "../read-text";

export const streamPart = (part: ByteSource, handlers: XmlHandlers): AsyncGenerator<number> =>
  parseXml(textReader(part, "utf8"), "The workbook", handlers);

/** Reads one of a workbook's XML files to its end, if it has it. */
export async function parsePart(part: ByteSource | undefined, handlers: XmlHandlers): Promise<void> {
  if (part) for await (const _ of streamPart(part, handlers));
}

export const isTrue = (attribute: string | undefined): boolean => attribute === "1" || attribute === "true";
