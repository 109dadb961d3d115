import { posix } from "node:path";
import { decodeXML } from "entities";
import { getFormatFromId } from "numfmt";
import { MAX_WORKBOOK_PART_BYTES, refuseLarger } from "../../limits";
import type { Zip, ZipEntry } from "../open-zip";
import type { Attributes } from "../parse-xml";
import { type NumberFormat, parseNumberFormat } from "./number-format";
import { isTrue, parsePart } from "./parse-part";
import type { SheetOutline } from "./scan-sheet";
import { readSharedStrings, type SharedStrings } from "./shared-strings";

export interface Sheet {
  name: string;
  isHidden: boolean;
  part: ZipEntry;
  /** Kept once the sheet has been scanned. */
  outline?: SheetOutline;
}

/** All of a workbook but its rows. */
export interface Workbook {
  sheets: Sheet[];
  strings: SharedStrings;
  /** By the number of a cell's style. */
  formats: NumberFormat[];
}

export function findWorkbookPart(zip: Zip): ZipEntry | undefined {
  return [...zip.values()].find(({ name }) => /^(xl\/)?workbook\d*\.xml$/i.test(name));
}

export async function openWorkbook(zip: Zip, main: ZipEntry): Promise<Workbook> {
  const { dir, base } = posix.parse(main.name);
  const findPart = (target = ""): ZipEntry | undefined =>
    zip.get(posix.resolve("/", dir, decodeXML(target)).slice(1).toLowerCase());
  const links = (await listElements(findPart(`_rels/${base}.rels`), ["Relationship"])).map(
    ({ attributes }) => attributes,
  );
  const findLinked = (type: string): ZipEntry | undefined =>
    findPart(links.find(({ Type }) => Type?.endsWith(`/${type}`))?.Target ?? `${type}.xml`);
  const targets = new Map(
    links.filter(({ Type }) => Type?.endsWith("/worksheet")).map(({ Id, Target }) => [Id, Target]),
  );

  const sheets = new Map<ZipEntry, Sheet>();
  let startsIn1904 = false;
  for (const { name, attributes } of await listElements(main, ["sheet", "workbookPr"])) {
    startsIn1904 ||= isTrue(attributes.date1904);
    const id = Object.entries(attributes).find(([key]) => key.endsWith(":id"))?.[1];
    const part = name === "sheet" && findPart(targets.get(id));
    const isHidden = (attributes.state ?? "visible") !== "visible";
    if (part) sheets.set(part, { name: decodeXML(attributes.name ?? ""), isHidden, part });
  }
  return {
    sheets: [...sheets.values()],
    formats: await readFormats(findLinked("styles"), startsIn1904),
    strings: await readSharedStrings(findLinked("sharedStrings")),
  };
}

async function readFormats(styles: ZipEntry | undefined, startsIn1904: boolean): Promise<NumberFormat[]> {
  const patterns = new Map<number, string>();
  const formats = new Map<number, NumberFormat>();
  const byStyle: NumberFormat[] = [];
  // Named styles and conditional formats use the same elements, in other sections.
  let section = "";
  for (const { name, attributes } of await listElements(styles, [...STYLE_SECTIONS, "numFmt", "xf"])) {
    const id = Number(attributes.numFmtId ?? 0);
    if (STYLE_SECTIONS.includes(name)) section = name;
    else if (section === "numFmts") patterns.set(id, decodeXML(attributes.formatCode ?? ""));
    else if (section === "cellXfs" && name === "xf") {
      const format = formats.get(id) ?? parseNumberFormat(patterns.get(id) ?? getFormatFromId(id), startsIn1904);
      formats.set(id, format);
      byStyle.push(format);
    }
  }
  return byStyle;
}

const STYLE_SECTIONS = ["numFmts", "cellStyleXfs", "cellXfs", "dxfs"];

async function listElements(
  part: ZipEntry | undefined,
  names: string[],
): Promise<{ name: string; attributes: Attributes }[]> {
  refuseLarger(
    `The workbook's part "${part?.name}"`,
    part?.size ?? 0,
    MAX_WORKBOOK_PART_BYTES,
    "Save the sheet as CSV.",
  );
  const elements: { name: string; attributes: Attributes }[] = [];
  await parsePart(part, {
    open(name, readAttributes) {
      if (names.includes(name)) elements.push({ name, attributes: readAttributes() });
    },
  });
  return elements;
}
