import { strToU8, zipSync } from "fflate";
import { parquetWriteBuffer } from "hyparquet-writer";

const quoted = (cell) => (/[",\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);

export const buildCsv = (rows) => `${rows.map((cells) => cells.map(quoted).join(",")).join("\n")}\n`;

/** `lat` and `lon` come first, and become the geometry. */
function buildGeojson([header, ...rows]) {
  const features = rows.map(([lat, lon, ...cells]) => ({
    type: "Feature",
    geometry: { type: "Point", coordinates: [lon, lat] },
    properties: Object.fromEntries(cells.map((cell, index) => [header[index + 2], cell])),
  }));
  return JSON.stringify({ type: "FeatureCollection", features });
}

function buildParquet([header, ...rows]) {
  const columnData = header.map((name, column) => ({ name, data: rows.map((cells) => cells[column]) }));
  return Buffer.from(parquetWriteBuffer({ columnData, rowGroupSize: rows.length }));
}

const letters = (column) =>
  (column >= 26 ? letters(Math.floor(column / 26) - 1) : "") + String.fromCharCode(65 + (column % 26));

/** The parts of a workbook, whose text is shared between cells as Excel's is. */
export function workbookParts(...sheets) {
  const strings = new Map();
  const cellXml = (cell, at) => {
    if (typeof cell === "number") return `<c r="${at}"><v>${cell}</v></c>`;
    if (!strings.has(cell)) strings.set(cell, strings.size);
    return `<c r="${at}" t="s"><v>${strings.get(cell)}</v></c>`;
  };
  const rowXml = (cells, row) =>
    `<row r="${row + 1}">${cells.map((cell, column) => cellXml(cell, letters(column) + (row + 1))).join("")}</row>`;
  const types = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const each = (xml) => sheets.map((_, index) => xml(index + 1)).join("");
  const parts = {
    ...Object.fromEntries(
      sheets.map((rows, index) => [
        `xl/worksheets/sheet${index + 1}.xml`,
        `<worksheet><sheetData>${rows.map(rowXml).join("")}</sheetData></worksheet>`,
      ]),
    ),
    "xl/workbook.xml": `<workbook xmlns:r="${types}"><sheets>${each((n) => `<sheet name="Sheet ${n}" sheetId="${n}" r:id="r${n}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${each((n) => `<Relationship Id="r${n}" Type="${types}/worksheet" Target="worksheets/sheet${n}.xml"/>`)}<Relationship Id="s" Type="${types}/sharedStrings" Target="sharedStrings.xml"/></Relationships>`,
    "xl/sharedStrings.xml": `<sst>${[...strings.keys()].map((text) => `<si><t>${text}</t></si>`).join("")}</sst>`,
  };
  return Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)]));
}

export const buildWorkbook = (...sheets) => zipSync(workbookParts(...sheets), { level: 1 });

/** Each takes rows of cells, the header first. */
export const FORMATS = { CSV: buildCsv, XLSX: buildWorkbook, GeoJSON: buildGeojson, Parquet: buildParquet };

export const buildZip = (files, level = 1) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, content]) => [name, Buffer.from(content)])), { level });

/** Each shape is a point, or a polygon's one ring. Each field is [name, type, width], and each record is bytes or text. */
export function shapefileParts(shapes, fields, records) {
  const integers = (...values) => Buffer.from(new Int32Array(values).buffer);
  const doubles = (values) => Buffer.from(new Float64Array(values).buffer);
  const type = Array.isArray(shapes[0][0]) ? 5 : 1;
  const shapeBytes = shapes.map((shape, index) => {
    const body =
      type === 1 ? [doubles(shape)] : [Buffer.alloc(32), integers(1, shape.length, 0), doubles(shape.flat())];
    const content = Buffer.concat([integers(type), ...body]);
    return Buffer.concat([integers(index + 1, content.length / 2).swap32(), content]);
  });
  const shp = Buffer.concat([
    integers(9994).swap32(),
    Buffer.alloc(24),
    integers(1000, type),
    Buffer.alloc(64),
    ...shapeBytes,
  ]);

  const head = Buffer.alloc(32 * (fields.length + 1) + 1);
  head.writeUInt32LE(records.length, 4);
  head.writeUInt16LE(head.length, 8);
  head.writeUInt16LE(
    fields.reduce((sum, field) => sum + field[2], 1),
    10,
  );
  for (const [index, [name, kind, width]] of fields.entries()) {
    head.write(name.padEnd(11, "\0") + kind, 32 * (index + 1));
    head[32 * (index + 1) + 16] = width;
  }
  head[head.length - 1] = 0x0d;
  const padded = (cell, width) => Buffer.concat([Buffer.from(cell), Buffer.alloc(width, " ")], width);
  const recordBytes = records.flatMap((cells) => [
    Buffer.from(" "),
    ...cells.map((cell, at) => padded(cell, fields[at][2])),
  ]);
  return { "shops.shp": shp, "shops.dbf": Buffer.concat([head, ...recordBytes, Buffer.from([0x1a])]) };
}
