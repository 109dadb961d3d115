import { foldLabel } from "./fold-label";

const AND = "and|or|y|e|et|ou|und|oder|и";
/** "Arts, Entertainment, and Recreation". */
const CLOSES_NAME = new RegExp(`^(${AND}|&) `, "i");
/** "Arts, Entertainment and Recreation". */
const HOLDS_AND = new RegExp(` (${AND}) `, "i");

/** Each category and each level in a cell such as "Education > School; Community". */
export function splitCategories(cell: string): string[] {
  const text = cell.normalize("NFKC").trim();
  const isBracketed = /^[[{].*[\]}]$/s.test(text);
  const list = isBracketed ? text.slice(1, -1) : text;
  const quoted = isBracketed && /^\s*["']/.test(list) ? list.match(/"[^"]*"|'[^']*'/g) : null;
  const paths = quoted?.map((item) => item.slice(1, -1)) ?? list.split(/[;|]/);
  // Where something else parts the categories, a comma belongs to a name.
  const mayUseCommas = !quoted && paths.length === 1;
  return paths
    .flatMap((path) =>
      path
        .split(/[>›»]/)
        .flatMap((level, index, levels) =>
          mayUseCommas ? splitAtCommas(level, index > 0 && index < levels.length - 1) : level,
        ),
    )
    .map((name) => name.trim())
    .filter(Boolean);
}

/** Between two levels, a comma ends one path and starts the next. */
function splitAtCommas(text: string, isBetweenLevels: boolean): string[] {
  const parts = text.split(/[,、](?![^(),]{0,80}(?:,[^(),]{0,80}){0,8}\)|\d{3})/).map((part) => part.trim());
  const last = parts.at(-1) ?? "";
  if (parts.length === 1 || parts.some((part) => CLOSES_NAME.test(part))) return [text];
  if (HOLDS_AND.test(last) && !isBetweenLevels) return [text];
  // "Beer, Wine & Spirits" is one name, and "Food, Coffee & Tea" is two.
  return last.includes(" & ") ? [text, ...parts] : parts;
}

/** Both are folded. A whole cell, and a run of its levels, count as categories too. */
export function holdsCategory(cellKey: string, key: string): boolean {
  if (cellKey === key) return true;
  const [names, wanted] = [splitCategories(cellKey).map(foldLabel), splitCategories(key).map(foldLabel)];
  if (names.includes(key)) return true;
  return key.includes(">") && `\n${names.join("\n")}\n`.includes(`\n${wanted.join("\n")}\n`);
}
