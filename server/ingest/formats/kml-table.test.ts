import { expect, test } from "vitest";
import { readTable } from "@/test-support/read-table";
import { buildZip } from "@/test-support/table-files";

const kml = (body, doctype = "") =>
  `<?xml version="1.0"?>${doctype}<kml><Document><name>Map</name>${body}</Document></kml>`;
const PIN = "<Point><coordinates>\n -74.1, 40.7,0 </coordinates></Point>";
const OUTLINE =
  "<Polygon><outerBoundaryIs><LinearRing><coordinates>1,1 3,1 3,5 1,5 1,1</coordinates></LinearRing></outerBoundaryIs></Polygon>";

test("names, data, folders and outlines are read from KML and KMZ", async () => {
  const content = kml(`<Folder><name>East</name><Folder><name>Shops</name>
    <Placemark><name><![CDATA[A & B]]></name><ExtendedData><Data name="Rate"><displayName>x</displayName><value>900</value></Data>
      <Data name="name"><value>Other</value></Data></ExtendedData><MultiGeometry>${OUTLINE}${PIN}</MultiGeometry></Placemark></Folder>
    <Placemark><ExtendedData><SchemaData><SimpleData name="Rate">5 &#8364;</SimpleData></SchemaData></ExtendedData>${OUTLINE}</Placemark>
    </Folder><Placemark/>`);
  for (const file of [content, buildZip({ "doc.kml": content, "files/pin.png": "x" })]) {
    expect((await readTable(file)).records).toEqual([
      { name: "A & B", Rate: "900", "name 2": "Other", folder: "East > Shops", geometry: "POINT (-74.1 40.7)" },
      { name: "", Rate: "5 €", "name 2": "", folder: "East", geometry: "POINT (2 3)" },
      { name: "", Rate: "", "name 2": "", folder: "", geometry: "none" },
    ]);
  }
});

test("a description that is a table becomes columns", async () => {
  const html = `<table><tr><td>Title</td></tr><tr><td><table><tr bgcolor="#eee"><td>Unit</td><td>Caf&eacute;</td></tr>
    <tr><td>Rate</td><td>&lt;Null&gt;</td></tr></table></td></tr></table>`;
  const { records } = await readTable(
    kml(`<Placemark><description><![CDATA[${html}]]></description>${PIN}</Placemark>`),
  );
  expect(records).toEqual([{ Unit: "Café", Rate: "", geometry: "POINT (-74.1 40.7)" }]);
});

test("entities that a file defines stay as they are written", async () => {
  const doctype = '<!DOCTYPE kml [<!ENTITY own "x"><!ENTITY outside SYSTEM "beside.txt">]>';
  const { records } = await readTable(kml(`<Placemark><name>&own; &outside;</name>${PIN}</Placemark>`, doctype));
  expect(records[0].name).toBe("&own; &outside;");
});

test.each([
  ["has no placemarks", kml("<NetworkLink/>")],
  ["damaged or cut short", kml(`<Placemark>${PIN}</Placemark>`).slice(0, -10)],
  ["limit of 100 levels", kml("<Folder>".repeat(100))],
  ["not a file that Nearboard reads", '<?xml version="1.0"?><gpx/>'],
])("a bad file is refused: %s", async (message, content) => {
  await expect(readTable(content)).rejects.toThrow(message);
});
