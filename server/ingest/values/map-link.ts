// Links are only read. None is ever fetched.

import { unescape as decodePercents } from "node:querystring";
import { readDegrees } from "./degrees";

interface LinkPosition {
  first: number;
  second: number;
  lonFirst: false;
  isRough: true;
}

const MAX_LINK_LENGTH = 4000;

const DEGREES = String.raw`-?\d{1,3}(?:\.\d+)?`;
const [LAT, LON] = [`(?<lat>${DEGREES})`, `(?<lon>${DEGREES})`];
const END = String.raw`(?![\d.]| ?\p{L})`;
const LAT_LON = `${LAT} ?, ?${LON}${END}`;
const LON_LAT = `${LON},${LAT}${END}`;
const inParameter = (names: string, value = LAT_LON): string => `[?&#](?:${names})=${value}`;
const MARKED = (letters: string): string => String.raw`\d{1,3}°[\d.'" ]{0,16}[${letters}]`;
const SEARCHED = inParameter("q|query|daddr|destination|where1", `(?:loc: ?|[^&@]{0,200}@)?${LAT_LON}`);

/** For each kind of map, where its links hold a position. A pin comes before the middle of the view. */
const MAPS = [
  {
    address: /^(\w+\.)*google\.[a-z.]+\/maps|^maps\.google\.|^maps\.googleapis\./,
    patterns: [
      `^.*!3d${LAT}!4d${LON}`,
      `^.*/dir/.*/${LAT_LON}/?(?:@|$|\\?)`,
      `^(?=.*/dir/).*!1d${LON}!2d${LAT}`,
      SEARCHED,
      `/(?:place|search)/${LAT_LON}`,
      `(?:/place/|/search/|q=)(?<lat>${MARKED("NS")}),? ?(?<lon>${MARKED("EW")})`,
      inParameter("cbll|viewpoint|location|markers"),
      `^(?!.*/dir/).*/@${LAT_LON}`,
      inParameter("ll|center"),
      `!2d${LON}!3d${LAT}`,
    ],
  },
  { address: /^maps\.apple\.com/, patterns: [inParameter("coordinate"), SEARCHED, inParameter("ll|center|sll")] },
  {
    address: /^(\w+\.)*bing\.com\/maps/,
    patterns: [
      inParameter("sp", `point\\.${LAT}_${LON}`),
      inParameter("ppois", `${LAT}_${LON}`),
      SEARCHED,
      inParameter("cp", `${LAT}~${LON}`),
    ],
  },
  {
    address: /^(\w+\.)*(openstreetmap|osm)\.[a-z]+\/(?!go\/)/,
    patterns: [
      `^(?=.*[?&]mlat=${LAT})(?=.*[?&]mlon=${LON})`,
      inParameter("marker|query"),
      `^(?=.*[?&]lat=${LAT})(?=.*[?&]lon=${LON})`,
      inParameter("map", `[\\d.]+/${LAT}/${LON}`),
    ],
  },
  {
    address: /^(\w+\.)*waze\.com\/(?!ul\/h)/,
    patterns: [inParameter("to", `ll\\.${LAT_LON}`), inParameter("ll|latlng")],
  },
  {
    address: /^((\w+\.)*yandex\.[a-z.]+\/(maps|navi|map-widget)(?!(\/v1)?\/-\/)|maps\.yandex\.)/,
    patterns: [
      inParameter(String.raw`pt|(?:whatshere|poi|panorama)\[point\]`, LON_LAT),
      inParameter("text"),
      inParameter("ll", LON_LAT),
    ],
  },
  {
    address: /^(\w+\.)*2gis\.[a-z]+\//,
    patterns: [`^[^?]*/${LON_LAT}`, inParameter("m", LON_LAT)],
  },
  { address: /^geo:/, patterns: [SEARCHED, `^geo:(?!0,0(?![.\\d]))${LAT_LON}`] },
].map(({ address, patterns }) => ({ address, patterns: patterns.map((pattern) => new RegExp(pattern, "u")) }));

const SHIFTED_MAPS: [address: RegExp, name: string, datum: string][] = [
  [/^(\w+\.)*map\.baidu\.com/, "Baidu", "BD-09"],
  [/^(\w+\.)*(amap|gaode)\.com/, "Amap", "GCJ-02"],
  [/^(\w+\.)*map\.qq\.com/, "Tencent", "GCJ-02"],
  [/^(\w+\.)*google\.cn\//, "Google China", "GCJ-02"],
];
const SHORT_LINK =
  /^(www\.)?((maps\.app\.)?goo\.gl|go\.2gis\.com|g\.page|g\.co|share\.google|maps\.apple|binged\.it|osm\.org\/go|waze\.com\/ul\/h\w*|yandex\.[a-z.]+\/maps\/-)(\/|$)/;

/** The position in a map's link, or the reason that it has none. Undefined if the text holds no such link. */
export function readMapLink(text: string): LinkPosition | string | undefined {
  if (text.length > MAX_LINK_LENGTH || !/\/|^geo:/i.test(text)) return undefined;
  const address = text.replace(/^.*?https?:\/\//is, "");
  const lower = address.slice(0, 100).toLowerCase();
  const [, name, datum] = SHIFTED_MAPS.find(([pattern]) => pattern.test(lower)) ?? [];
  if (name) return `The link is to ${name} Maps, whose ${datum} coordinates are hundreds of metres from WGS84`;
  if (SHORT_LINK.test(lower)) return "The short link holds no position. Open it, and copy the full address instead";
  const map = MAPS.find((each) => each.address.test(lower));
  if (!map) return undefined;

  const decoded = decodePercents(address).replaceAll("&amp;", "&").replaceAll("+", " ").replace(/^geo:/i, "geo:");
  for (const pattern of map.patterns) {
    const { lat, lon } = pattern.exec(decoded)?.groups ?? {};
    const [first, second] = [readDegrees(lat)?.value, readDegrees(lon)?.value];
    if (first !== undefined && second !== undefined) return { first, second, lonFirst: false, isRough: true };
  }
  return "The map link names a place, but holds no position";
}
