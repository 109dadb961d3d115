import { Zip, ZipDeflate } from "fflate";
import type { ExportCell } from "./csv-file";
import type { ExportFile } from "./export-file";

export interface Sheet {
  name: string;
  headers: string[];
  batches: AsyncIterable<ExportCell[][]> | ExportCell[][][];
}

/** Excel's own limits. A longer sheet goes on in another. */
const MAX_ROWS = 1_048_576;
const MAX_CHARACTERS = 32_767;

const SCHEMAS = "http://schemas.openxmlformats.org";
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const RELATION = `${SCHEMAS}/officeDocument/2006/relationships`;
const TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml";

const escapeXml = (text: string): string =>
  text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`).replace(/[^\P{Cc}\t\n\r]|[\ufffe\uffff]/gu, "");

/** Text is always an inline string, which a spreadsheet never runs. */
function rowXml(cells: ExportCell[], number: number, style = ""): string {
  const cellXml = (cell: ExportCell, column: number): string => {
    const at = `r="${columnName(column)}${number}"${style}`;
    if (typeof cell === "number") return `<c ${at}><v>${cell}</v></c>`;
    return cell
      ? `<c ${at} t="inlineStr"><is><t xml:space="preserve">${escapeXml(cell.slice(0, MAX_CHARACTERS))}</t></is></c>`
      : "";
  };
  return `<row r="${number}">${cells.map(cellXml).join("")}</row>`;
}

const columnName = (column: number): string =>
  (column < 26 ? "" : columnName(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26));

/** Written as the rows arrive; the libraries for XLSX hold a whole sheet in memory. The zip's index comes last, so a cut file does not open. */
export function xlsxFile(name: string, sheets: Sheet[]): ExportFile {
  async function* chunks(): AsyncGenerator<Uint8Array> {
    const ready: Uint8Array[] = [];
    const zip = new Zip((error, chunk) => {
      if (error) throw error;
      ready.push(chunk);
    });
    const openPart = (path: string, start: string): ((xml: string, isLast?: boolean) => void) => {
      const part = new ZipDeflate(path, { level: 2 });
      zip.add(part);
      const write = (xml: string, isLast = false): void => part.push(Buffer.from(xml), isLast);
      write(`<?xml version="1.0" encoding="UTF-8" standalone="yes"?>${start}`);
      return write;
    };

    const names: string[] = [];
    for (const { name: title, headers, batches } of sheets) {
      let [parts, rows] = [0, 0];
      const openSheet = (): ReturnType<typeof openPart> => {
        names.push(++parts === 1 ? title : `${title} ${parts}`);
        rows = 1;
        const frozen =
          '<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" state="frozen"/></sheetView></sheetViews>';
        const widths = `<cols><col min="1" max="${headers.length}" width="${headers.length > 2 ? 17 : 40}" customWidth="1"/></cols>`;
        return openPart(
          `xl/worksheets/sheet${names.length}.xml`,
          `<worksheet ${MAIN}>${frozen}${widths}<sheetData>${rowXml(headers, 1, ' s="1"')}`,
        );
      };
      let write = openSheet();
      for await (const batch of batches) {
        if (rows + batch.length > MAX_ROWS) {
          write("</sheetData></worksheet>", true);
          write = openSheet();
        }
        write(batch.map((cells) => rowXml(cells, ++rows)).join(""));
        yield* ready.splice(0);
      }
      write("</sheetData></worksheet>", true);
    }
    for (const [path, xml] of Object.entries(bookParts(names))) openPart(path, xml)("", true);
    zip.end();
    yield* ready;
  }
  return { name: `${name}.xlsx`, type: `${TYPE}.sheet`, chunks: chunks() };
}

function bookParts(names: string[]): Record<string, string> {
  const each = (xml: (number: number, name: string) => string): string =>
    names.map((name, index) => xml(index + 1, escapeXml(name))).join("");
  const relations = (xml: string): string =>
    `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${xml}</Relationships>`;
  const font = '<sz val="11"/><name val="Calibri"/></font>';
  return {
    "[Content_Types].xml": `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Override PartName="/xl/workbook.xml" ContentType="${TYPE}.sheet.main+xml"/><Override PartName="/xl/styles.xml" ContentType="${TYPE}.styles+xml"/>${each((n) => `<Override PartName="/xl/worksheets/sheet${n}.xml" ContentType="${TYPE}.worksheet+xml"/>`)}</Types>`,
    "_rels/.rels": relations(`<Relationship Id="book" Type="${RELATION}/officeDocument" Target="xl/workbook.xml"/>`),
    "xl/workbook.xml": `<workbook ${MAIN} xmlns:r="${RELATION}"><bookViews><workbookView/></bookViews><sheets>${each((n, name) => `<sheet name="${name}" sheetId="${n}" r:id="rId${n}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": relations(
      `${each((n) => `<Relationship Id="rId${n}" Type="${RELATION}/worksheet" Target="worksheets/sheet${n}.xml"/>`)}<Relationship Id="styles" Type="${RELATION}/styles" Target="styles.xml"/>`,
    ),
    "xl/styles.xml": `<styleSheet ${MAIN}><fonts count="2"><font>${font}<font><b/>${font}</fonts><fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills><borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs><cellXfs count="2"><xf/><xf fontId="1" applyFont="1"/></cellXfs></styleSheet>`,
  };
}
