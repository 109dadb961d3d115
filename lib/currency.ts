const CODES = new Set(Intl.supportedValuesOf("currency"));

/** "$" stands for any dollar or peso until the user says which. */
const SIGNS: [sign: RegExp, code: string | undefined, ...alsoOf: string[]][] = [
  [/US\$|U\$[SD]|美元|美金/i, "USD"],
  [/\bCA?\$/i, "CAD"],
  [/\bAU?\$/i, "AUD"],
  [/NZ\$/i, "NZD"],
  [/(?<![A-Z])R\$|\breais\b/i, "BRL"],
  [/HK\$|港[元币幣]/i, "HKD"],
  [/\bSG?\$/i, "SGD"],
  [/\bME?X\$|\bM\.N\./i, "MXN"],
  [/NT\$|\bNTD\b|[台臺][币幣]/i, "TWD"],
  [/RD\$/i, "DOP"],
  [/EC\$/i, "XCD"],
  [/TT\$/i, "TTD"],
  [/\bJ\$/i, "JMD"],
  [/\bN\$/i, "NAD"],
  // Some other country's dollar, which is better left unstated than taken for another.
  [/^\s*[A-Z]{1,3}\$\s*$/i, undefined],
  [/\$|\bdollars?\b/i, "$"],
  [/€|\beuros?\b|\bTEUR\b|[欧歐]元|евро/i, "EUR"],
  [/£/, "GBP"],
  [/₹|\bRs\b/, "INR"],
  [/円|日元|JP¥/i, "JPY"],
  [/CN¥|人民[币幣]|\bRMB\b/i, "CNY"],
  [/元/, "CNY", "TWD", "HKD"],
  [/[¥￥]/, "JPY", "CNY"],
  [/₱/, "PHP"],
  [/₽|(?<!\p{L})(руб(л\p{L}*)?|р)(?!\p{L})/iu, "RUB"],
  [/(?<![\p{L}/])S\/(?![\p{L}])/u, "PEN"],
  [/₺/, "TRY"],
  [/₪/, "ILS"],
  [/₴/, "UAH"],
  [/₦/, "NGN"],
  [/₫/, "VND"],
  [/฿/, "THB"],
  [/₩/, "KRW"],
  [/৳/, "BDT"],
  [/zł/i, "PLN"],
  [/Kč/i, "CZK"],
  [/\bRp\b/, "IDR"],
  [/\bRM\b/, "MYR"],
  [/\bKshs?\b/i, "KES"],
  [/^\s*R\s*$|\(R\)/, "ZAR"],
];

/** Codes that are also words seen in headers. */
const WORDS = new Set(["ALL", "TOP", "TRY", "CUP", "MAD", "PEN", "MOP"]);

/** The currency that a header or a cell names, if any. `likely` settles a sign that several share, as "¥" is. */
export function currencyIn(text: string, likely?: string): string | undefined {
  const code = text
    .replace(/(?<=[a-z]{2})(?=[A-Z])/g, " ")
    .toUpperCase()
    .match(/(?<![A-Z])[A-Z]{3}(?![A-Z])/g)
    ?.find((word) => CODES.has(word) && (!WORDS.has(word) || text.trim() === word || text.includes(`(${word})`)));
  if (code) return code;
  const [, usual, ...others] = SIGNS.find(([sign]) => sign.test(text)) ?? [];
  return others.find((other) => other === likely) ?? usual;
}

const WRITTEN_WITH_DOLLAR_SIGN = new Set(["USD", "CAD", "AUD", "NZD", "SGD", "HKD", "MXN", "ARS", "CLP", "COP", "TWD"]);

export function isSameCurrency(written: string, code: string): boolean {
  return written === code || (written === "$" && WRITTEN_WITH_DOLLAR_SIGN.has(code));
}

/** The distinct codes among those written, a bare "$" being US dollars unless another dollar is named. */
export function distinctCurrencies(written: Iterable<string>): string[] {
  const codes = [...written].filter((code) => code !== "$");
  const needsDollar = [...written].includes("$") && !codes.some((code) => isSameCurrency("$", code));
  return needsDollar ? ["USD", ...codes] : codes;
}
