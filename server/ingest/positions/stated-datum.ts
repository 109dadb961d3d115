import { foldLabel } from "@/lib/fold-label";
import { Refusal } from "@/lib/refusal";
import { splitWords, X_WORD, Y_WORD } from "../columns/header-words";
import { NAMES_BY_CODE, NEAR_WGS84_CODES } from "../formats/datums";

/** As `splitWords` leaves them. Each is tens or hundreds of metres from WGS84. */
const OTHER_DATUMS = Object.entries({
  NAD27: /\bnad (19)?27\b|north american (datum )?(of )?1927/,
  ED50: /\bed (19)?50\b|european (datum )?1950/,
  OSGB36: /\bosgb\b/,
  Tokyo: /\btokyo (datum|97)|\btky\b|日本測地|旧測地/,
  "GCJ-02": /\bgcj|火星|高德|国测局|腾讯|\b(amap|gaode)\b/,
  "BD-09": /\bbd 09|百度|\bbaidu\b|\bbd (lat|lng|lon)\b/,
  SAD69: /\bsad (19)?69\b|corrego alegre/,
  PSAD56: /\bpsad\b/,
  AGD66: /\bagd (19)?66\b/,
  AGD84: /\bagd (19)?84\b/,
  NZGD49: /\bnzgd (19)?49\b/,
  DHDN: /\bdhdn\b|potsdam datum/,
  "Monte Mario": /\broma (19)?40\b/,
  "Pulkovo 1942": /pulkovo (19)?42|пулково (19)?42|(^| )(ск|sk) (42|95)\b/,
  "Beijing 1954": /beijing (19)?54|北京 ?54/,
  "Xian 1980": /xian (19)?80|西安 ?80/,
  TWD67: /\btwd 67\b/,
});

/** Names the coordinate system with this EPSG code, if it is latitude and longitude on another datum. */
export const nameOtherCode = (code: number): string | undefined =>
  code >= 4000 && code < 5000 && !NEAR_WGS84_CODES.has(code)
    ? `${NAMES_BY_CODE[code] ?? "another datum"} (EPSG:${code})`
    : undefined;

/** The datum that a header or a datum column's cell names, unless that is WGS84 or as good. */
export function findOtherDatum(text: string): string | undefined {
  const words = splitWords(text);
  if (/\bwgs/.test(words)) return undefined;
  // A projection's name describes other columns than the degrees.
  if (/\b(utm|zone|grid|plane)\b/.test(words)) return undefined;
  if (/^tokyo$|\( ?tokyo ?\)|(lat|lon|lng)\w*[_ ]tokyo$/.test(foldLabel(text))) return "Tokyo";
  const code = /(?:^|(?:epsg|srid) )(\d{4})$/.exec(words)?.[1];
  return (
    OTHER_DATUMS.find(([, pattern]) => pattern.test(words) || pattern.test(text))?.[0] ?? nameOtherCode(Number(code))
  );
}

const DATUM_HEADER =
  /\b(datum|crs|srs|srid|epsg|coord(inate)? ?(sys|system|type)|sistema de (referencia|coordenadas)|sistema di riferimento|systeme (geodesique|de coordonnees)|koordinatensystem|bezugssystem)\b|測地系|座標系|坐标系|система координат/;

/** Columns that say what datum the positions are on. Beside an easting and a northing, they speak of those. */
export function findDatumColumns(positionColumns: number[], names: string[]): number[] {
  const others = names.map((name, column) => (positionColumns.includes(column) ? "" : splitWords(name)));
  if ([X_WORD, Y_WORD].every((word) => others.some((words) => word.test(words)))) return [];
  return others.flatMap((words, column) => (words && DATUM_HEADER.test(`${words} ${names[column]}`) ? [column] : []));
}

export const refuseDatum = (where: string, datum: string): Refusal =>
  new Refusal(
    `${where} says that the coordinates are in ${datum}, which can be hundreds of metres from WGS84. Export the file with latitude and longitude in WGS84.`,
  );
