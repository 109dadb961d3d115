import { currencyIn } from "@/lib/currency";

/** Signs that only a locale settles. Each currency has its country and its Windows locale ids, in hexadecimal. */
const LOCAL_SIGNS: [sign: RegExp, locales: Record<string, string>][] = [
  [
    /^\$$/,
    {
      USD: "US 409 540A 300A 440A 500A",
      CAD: "CA 1009 C0C",
      AUD: "AU C09",
      NZD: "NZ 1409 481",
      SGD: "SG 1004 4809",
      HKD: "HK C04 3C09",
      TWD: "TW 404",
      MXN: "MX 80A",
      ARS: "AR 2C0A",
      CLP: "CL 340A",
      COP: "CO 240A",
      UYU: "UY 380A",
      DOP: "DO 1C0A",
      JMD: "JM 2009",
      TTD: "TT 2C09",
    },
  ],
  [/^[¥￥]$/, { JPY: "JP 411", CNY: "CN 804" }],
  [/^kr\.?$/i, { DKK: "DK 406", NOK: "NO 414 814", SEK: "SE 41D", ISK: "IS 40F" }],
  [/^Rs\.?$/i, { INR: "IN 4009 439", PKR: "PK 420", LKR: "LK 45B", NPR: "NP 461" }],
  [/^C\$$/, { NIO: "NI 4C0A" }],
  [/^R$/, { ZAR: "ZA 1C09 436" }],
  [/^Q$/, { GTQ: "GT 100A" }],
  [/^L$/, { HNL: "HN 480A" }],
  [/^S?Fr\.?$/i, { CHF: "CH 807 100C 810" }],
];

/** Signs that Excel writes for one currency only, and that would say too little in a header. */
const FORMAT_SIGNS: Record<string, string> = {
  "S/": "PEN",
  р: "RUB",
  Kč: "CZK",
  Ft: "HUF",
  lei: "RON",
  Rp: "IDR",
  RM: "MYR",
  TL: "TRY",
};

/**
 * The currency that a number format shows, from its literal text and its bracket. In `[$€-407]` the bracket is
 * "€-407": a sign, which may be absent, and a locale, as an id or as "de-DE".
 */
export function findFormatCurrency(literal: string, bracket = ""): string | undefined {
  const [bracketSign, ...locale] = bracket.split("-");
  const sign = (bracketSign || literal).replace(/[()]/g, "").trim();
  const last = locale.at(-1)?.toUpperCase() ?? "";
  // An id's upper digits choose a calendar and numerals.
  const place = locale.length > 1 ? last : last.slice(-4).replace(/^0+/, "");
  const locales = LOCAL_SIGNS.find(([pattern]) => pattern.test(sign))?.[1] ?? {};
  const local = Object.keys(locales).find((code) => locales[code]?.split(" ").includes(place));
  const bare = sign.replace(/\.$/, "");
  return local ?? (Object.hasOwn(FORMAT_SIGNS, bare) ? FORMAT_SIGNS[bare] : currencyIn(sign.normalize("NFKC")));
}
