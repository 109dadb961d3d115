const CODES = new Set(Intl.supportedValuesOf("currency"));

/** "$" stands for any dollar or peso until the user says which. */
const SIGNS: [RegExp, string | undefined][] = [
  [/US\$/i, "USD"],
  [/\bCA?\$/i, "CAD"],
  [/\bAU?\$/i, "AUD"],
  [/NZ\$/i, "NZD"],
  [/\bR\$/i, "BRL"],
  [/HK\$/i, "HKD"],
  [/\bSG?\$/i, "SGD"],
  [/\bME?X\$/i, "MXN"],
  [/NT\$/i, "TWD"],
  [/RD\$/i, "DOP"],
  [/EC\$/i, "XCD"],
  [/TT\$/i, "TTD"],
  [/\bJ\$/i, "JMD"],
  [/\bN\$/i, "NAD"],
  // Some other country's dollar, which is better left unstated than taken for another.
  [/^\s*[A-Z]{1,3}\$\s*$/i, undefined],
  [/\$|\bdollars?\b/i, "$"],
  [/€|\beuros?\b/i, "EUR"],
  [/£/, "GBP"],
  [/₹|\bRs\b/, "INR"],
  [/CN¥|元|\bRMB\b/i, "CNY"],
  [/¥/, "JPY"],
  [/₱/, "PHP"],
  [/₽/, "RUB"],
  [/₺/, "TRY"],
  [/₪/, "ILS"],
  [/₴/, "UAH"],
  [/₦/, "NGN"],
  [/₫/, "VND"],
  [/฿/, "THB"],
  [/₩/, "KRW"],
  [/৳/, "BDT"],
  [/zł/i, "PLN"],
];

/** Codes that are also words seen in headers. */
const WORDS = new Set(["ALL", "TOP", "TRY", "CUP", "MAD", "PEN", "MOP"]);

/** The currency that a header or a cell names, if any. */
export function currencyIn(text: string): string | undefined {
  const code = text
    .toUpperCase()
    .match(/(?<![A-Z])[A-Z]{3}(?![A-Z])/g)
    ?.find((word) => CODES.has(word) && (!WORDS.has(word) || text.trim() === word));
  return code ?? SIGNS.find(([sign]) => sign.test(text))?.[1];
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
