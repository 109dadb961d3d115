/** Reads an amount as a person types it: "25000", "$25,000", "1.250,50", "25k". */
export function parseTypedAmount(text: string): number | undefined {
  const [, digits = "", multiple = ""] =
    /^(?:[a-z]{0,3}\p{Sc}?)([\d.,]+)([km]?)\p{Sc}?$/iu.exec(text.replace(/\s/g, "")) ?? [];
  // The last separator is a decimal mark, unless three digits follow it and no "k" or "M" does.
  const [, whole = "", fraction = "0"] =
    (multiple ? /^([\d.,]*?)(?:[.,](\d+))?$/ : /^([\d.,]*?)(?:[.,](\d{1,2}))?$/).exec(digits) ?? [];
  const amount =
    Number(`${whole.replace(/[.,](?=\d{3}(\D|$))/g, "")}.${fraction}`) *
    ({ k: 1e3, m: 1e6 }[multiple.toLowerCase()] ?? 1);
  return amount > 0 ? Math.round(amount * 100) / 100 : undefined;
}
