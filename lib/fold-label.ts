/** The form in which brands and categories are compared: without case, accents, curly quotes or stray spaces. */
export function foldLabel(label: string): string {
  return label
    .normalize("NFKD")
    .replace(/(?<=\p{Script=Latin})\p{Mark}+/gu, "")
    .replace(/[‘’`]/g, "'")
    .replace(/\s+/g, " ")
    .trim()
    .toUpperCase()
    .toLowerCase();
}
