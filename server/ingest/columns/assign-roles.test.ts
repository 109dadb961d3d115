import { expect, test } from "vitest";
import { readColumns, readGrid } from "@/test-support/read-grid";

const ROWS = [
  "A-1|Main St|Leeds|Wall|Acme|40.7123|-74.0123|7000|2800|150",
  "A-2|High St|Leeds|Wall|Acme|40.7124|-74.0124|9000|3000|150",
];

test.each([
  ["Site Ref|Address|Town|Product|Supplier|Lat|Lng|Daily Traffic|Fortnightly Rental|Printing", 49_000, 5600],
  [
    "Clave|Dirección|Municipio|Tipo de medio|Proveedor|Latitud|Longitud|Impactos diarios|Renta catorcenal|Costo de impresión",
    49_000,
    5600,
  ],
  [
    "Código do ponto|Endereço|Praça|Tipo de mídia|Exibidora|Latitude|Longitude|Fluxo diário|Valor bi-semana (R$)|Produção",
    49_000,
    5600,
  ],
  [
    "N° panneau|Adresse|Ville|Support|Afficheur|Latitude|Longitude|ODV / jour|Tarif HT la quinzaine|Frais de pose",
    49_000,
    5600,
  ],
  [
    "Standortnummer|Straße|Ort|Werbeträger|Anbieter|Breitengrad|Laengengrad|Tageskontakte|Dekadenpreis zzgl. MwSt|Druckkosten",
    49_000,
    7840,
  ],
  [
    "Codice impianto|Indirizzo|Comune|Tipologia|Concessionaria|Latitudine|Longitudine|Passaggi giornalieri|Prezzo 14 gg|Costo stampa",
    49_000,
    5600,
  ],
  [
    "№ конструкции|Адрес|Город|Тип конструкции|Оператор|Широта|Долгота|OTS в сутки, тыс.|Стоимость за 2 недели без НДС, руб.|Монтаж",
    49e6,
    5600,
  ],
  ["点位编号|详细地址|城市|媒体形式|供应商|纬度|经度|日均人流量（万人次）|刊例价（元/周）|制作费", 49e7, 11_200],
  ["版位編號|地址|縣市|媒體類型|媒體商|緯度|經度|每日車流量|雙週價格|製作費用", 49_000, 5600],
  ["物件ＩＤ|所在地|エリア|媒体種別|媒体社|緯度|経度|１日あたり通行量|広告料金（２週間・税別）|制作費", 49_000, 5600],
])("%s is read in full", async (header, reach, cost) => {
  const { points } = await readGrid([header, ...ROWS]);
  const texts = { id: "A-1", name: "Main St", market: "Leeds", format: "Wall", vendor: "Acme" };
  expect(points[0]).toMatchObject({ ...texts, lat: 40.7123, lon: -74.0123, reach, cost, setupCost: 150 });
});

test.each([
  ["id", "id_municipio|id_tienda", "28|501", "29|502", "id_tienda"],
  ["id", "Site ID|Panel ID", "S1|P1", "S1|P2", "Panel ID"],
  ["id", "Geopath ID|Spot ID", "301|1", "302|2", "Spot ID"],
  ["id", "Geopath ID", "301", "302", "Geopath ID"],
  ["unit", "Geopath ID", "301", "302", "Geopath ID"],
  ["id", "Frame ID|Ref", "1234567890|a", "1234567891|b", "Ref"],
  ["id", "Código postal|No. of panels|Vendor ID", "28001|1|7", "28002|2|8", undefined],
  ["id", "Calle|Número", "Uno|4", "Dos|9", undefined],
  ["reach", "Reach|Weekly Impressions", "12.5|90000", "9|80000", "Weekly Impressions"],
  ["reach", "Audience share|Audience Index|Reach (%)", "600|120|500", "150|130|400", undefined],
  ["reach", "Audience", "12%", "9%", undefined],
  ["reach", "Contacts", "212-555-0101", "2125550102", undefined],
  ["reach", "A25-54 Weekly Imps|A18+ Weekly Imps", "400|900", "300|800", "A18+ Weekly Imps"],
  ["reach", "Traffic count|Impressions", "400|900", "300|800", "Impressions"],
  ["cost", "price|4 Week Rate Card|Net Rate|4 Week Negotiated Rate", "1|2|3|4", "1|2|3|4", "4 Week Negotiated Rate"],
  ["cost", "price|4 Week Rate Card|Net Rate", "1|2|3", "1|2|3", "Net Rate"],
  ["cost", "price|4 Week Rate Card", "1|2", "1|2", "4 Week Rate Card"],
  ["cost", "Negotiated Rate|Rate Card", "|2", "TBD|2", "Rate Card"],
  ["cost", "Daily Rate|Monthly Rate", "50|900", "60|950", "Monthly Rate"],
  ["cost", "Price inc VAT|Price ex VAT", "120|100", "240|200", "Price ex VAT"],
  ["cost", "Deposit Cost|Tax Rate|Cost per 1000|Rate per sq ft|TKP", "1|2|3|4|5", "1|2|3|4|5", undefined],
  ["cost", "Rate Card|Net Rate less 15% commission", "900|765", "800|680", "Net Rate less 15% commission"],
  ["cost", "Display Charges|Mounting Charges", "900|50", "800|50", "Display Charges"],
  ["cost", "Nebenkosten|Schaltkosten", "50|900", "50|800", "Schaltkosten"],
  ["cost", "Daily|Monthly", "9000|$900", "8000|$800", "Monthly"],
  ["reach", "Traffic From", "North", "North", undefined],
  ["reach", "Bruttokontakte/Woche", "9000", "8000", "Bruttokontakte/Woche"],
  ["lat", "viewport.northeast.lat|viewport.northeast.lng", "40.72|-74.001", "40.72|-74.001", "lat"],
  ["market", "Area", "672", "300", undefined],
  ["market", "Boro", "Queens", "Bronx", "Boro"],
  ["size", "Formato|Tipo", "12 x 4|Muro", "8x3|Valla", "Formato"],
  ["facing", "Face", "N", "SW", "Face"],
  ["photo", "Image", "https://example.com/1", "b.jpg", "Image"],
  ["photo", "Photo", "yes", "no", undefined],
  ["setupCost", "Installation|Install Date", "2019|5", "2021|6", undefined],
])("the %s among %s", async (role, header, first, second, expected) => {
  expect((await readColumns([header, first, second])).columns[role]).toBe(expected);
});

test.each([
  ["Static Rate|Digital Rate", "900|1500", { cost: 1500 }],
  ["Vehicle Traffic|Pedestrian Traffic", "900|1500", { reach: 1500 }],
  ["Total Cost", "900", { cost: null }],
])("%s raises a question", async (header, row, second) => {
  const { ambiguity } = await readColumns([header, row]).catch((error) => error);
  expect((await readColumns([header, row], ambiguity.choices[1].options)).points).toMatchObject([second]);
});

test("Overture's joined categories come before its basic one", async () => {
  const lines = ["basic_category|taxonomy.primary|taxonomy", "cafe|tea_room|food > cafe > tea_room; bakery"];
  expect((await readColumns(lines, { kind: "places" })).columns.category).toBe("taxonomy");
});

test.each([
  ["distances", ["name|Dist_Min|Dist_Km", "A|12.513|8.344", "B|14.221|9.123"]],
  ["Canadian postcodes", ["id|town", ...Array(120).fill("a|Leeds"), "b|V1X 6Y9"]],
  ["a late row that reads like a header", ["id|town", ...Array(120).fill("a|Leeds"), "Point Road|City", "b|York"]],
])("%s: no sign of coordinates", async (_, lines) => {
  await expect(readGrid(lines)).rejects.toThrow("has no coordinates");
});

test("two rates that agree raise none", async () => {
  expect((await readColumns(["Rate A|Rate B", "900|900"])).points).toMatchObject([{ cost: 900 }]);
});

test("in one of our own downloads, columns go by their exact names", async () => {
  const kept = Array.from({ length: 498 }, (_, at) => `c${at}`);
  const { points, reader } = await readGrid([
    `id|name|lat|lon|reach|cost|format|vendor|market|setupCost|availability|Weekly Rate|Facing|${kept.slice(2).join("|")}`,
    "Total||40.7123|-74.0123||1.125||||0|2027-01-04/..|900|N",
  ]);
  expect(points).toMatchObject([{ id: "Total", cost: 1.125, facing: "", setupCost: 0, availability: "2027-01-04/.." }]);
  expect({ ...points[0].extra }).toEqual({ "Weekly Rate": "900", Facing: "N" });
  expect(reader.fieldHeaders).toMatchObject({ setupCost: "setupCost", availability: "availability" });
});
