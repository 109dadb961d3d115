// How well a column fits each role that holds text, from 0 for not at all to about 100.

import type { ColumnEvidence } from "./column-evidence";
import { has, hasOnly, isJust, means, readTerms } from "./terms";
import type { Concept } from "./vocabulary/concepts";

const NUMBER = /^[\d.,\s-]+$/;
const CODE = /^(?=.*\d)\S{1,30}$/;
const DIMENSIONS = /\d\D{0,8}[x×*х]\s*\D{0,3}\d/i;
const COMPASS = /^[nsewo]{1,3}(\/?[fb])?$/i;
/** As OpenStreetMap writes the kind of a shop. */
const TAG = /^[a-z_;]+$/;
const PICTURE = /^(https?:)?\/\/|^www\.|\.(jpe?g|png|webp|gif|avif|pdf)\b/i;

/** The header says this concept, and nothing but those that may go with it. */
const says = ({ terms }: ColumnEvidence, concept: Concept, ...others: Concept[]): boolean =>
  has(terms, concept) && hasOnly(terms, concept, ...others);

const holdsWords = (column: ColumnEvidence): boolean => column.share(NUMBER) < 0.5;

/** The first score whose condition holds. A column of numbers or of blanks yields to one of words. */
function pick(column: ColumnEvidence, ...rules: [isMet: boolean, score: number][]): number {
  const score = rules.find(([isMet]) => isMet)?.[1] ?? 0;
  return score && (column.values.length === 0 ? score / 10 : holdsWords(column) ? score : score / 2);
}

const OTHERS_IDS: Concept[] = [
  ...(["foreign", "city", "area", "market", "address", "street", "person", "currency", "status"] as const),
  ...(["brand", "chain", "category", "kind", "type", "format", "product", "photo", "size", "cost", "reach"] as const),
];

export function weighUnit(column: ColumnEvidence): number {
  if (says(column, "unit", "id", "code", "number", "thing", "perPlay")) return column.values.length > 0 ? 100 : 10;
  // Route's frame ids have ten digits, and a British grid seldom says whose they are.
  const isFrame = column.terms[0]?.text === "frame" && hasOnly(column.terms, "thing", "id", "number", "code");
  return isFrame && column.share(/^[12]\d{9}$/) > 0.9 ? 95 : 0;
}

export function weighId(column: ColumnEvidence): number {
  const { terms } = column;
  const isThing = has(terms, "thing", "media");
  if (!has(terms, "id", "code", "number", "thing") || has(terms, ...OTHERS_IDS)) return 0;
  if (has(terms, "unit") || weighUnit(column) || (has(terms, "vendor", "owner") && !isThing)) return 0;
  const { distinct, filled } = column;
  const doubt = (distinct < 0.5 ? 45 : distinct < 0.9 ? 30 : distinct < 0.98 ? 5 : 0) + (filled < 0.5 ? 40 : 0);
  if (isJust(terms, "id")) return (terms[0]?.text === "id" ? 100 : 88) - doubt;
  if (isThing && has(terms, "id", "code")) return 90 - doubt;
  // "Nº caras" counts faces, and a shop's "Unit #" is a part of its address.
  if (isThing && has(terms, "number")) return distinct >= 0.5 && filled >= 0.5 ? 90 - doubt : 0;
  if (distinct < 0.9 || filled < 0.5) return 0;
  if (says(column, "code", "number", "id")) return 80;
  if (isJust(terms, "thing")) return column.share(CODE) > 0.8 && !/s$/.test(terms[0]?.text ?? "") ? 72 : 0;
  // A house's number repeats now and then, and a row's does not.
  if (isJust(terms, "number")) return distinct === 1 && !column.followsStreet ? 60 : 0;
  return has(terms, "id") ? 50 : 0;
}

export const weighName = (column: ColumnEvidence): number =>
  pick(
    column,
    [says(column, "name"), 100],
    [says(column, "name", "thing", "media") && has(column.terms, "thing", "media"), 90],
    [says(column, "address", "thing"), 70],
    [says(column, "description", "thing"), 65],
    [says(column, "thing") && !has(column.terms, "face") && column.distinct > 0.8 && isProse(column), 60],
    [says(column, "street", "name"), 50],
    [column.terms.length === 2 && has(column.terms, "address") && isPlainAddress(column), 45],
  );

const isProse = (column: ColumnEvidence): boolean => column.share(CODE) + column.share(TAG) < 0.5;
const isPlainAddress = ({ terms }: ColumnEvidence): boolean =>
  terms.every((term) => means(term, "address") || term.concepts.length === 0) &&
  !/^(ip|web|mac)$/.test(terms[0]?.text ?? "");

export const weighMarket = (column: ColumnEvidence): number =>
  pick(
    column,
    [says(column, "market", "name", "area"), column.terms[0]?.text === "market" ? 100 : 90],
    [says(column, "city", "name", "address", "thing"), 80],
    [says(column, "area", "name", "city") && holdsWords(column) && column.share(/^\d/) < 0.5, 60],
  );

export function weighFormat(column: ColumnEvidence): number {
  const score = pick(
    column,
    [says(column, "format", "name", "type", "media", "thing"), 100],
    [says(column, "media", "type"), has(column.terms, "type") ? 100 : 85],
    [says(column, "type", "thing", "product") && has(column.terms, "thing", "product"), 90],
    [says(column, "product", "name") && holdsWords(column), 80],
    [says(column, "type"), 70],
  );
  return score && column.share(DIMENSIONS) > 0.5 ? score * 0.6 : score;
}

export const weighVendor = (column: ColumnEvidence): number =>
  pick(column, [says(column, "vendor", "name", "media"), 100], [says(column, "owner", "name", "media"), 80]);

export const weighBrand = (column: ColumnEvidence): number =>
  pick(column, [says(column, "brand", "name", "thing"), 100], [says(column, "chain", "name"), 80]);

export const weighCategory = (column: ColumnEvidence): number =>
  pick(
    column,
    // The columns that join all of Overture's levels and alternates.
    [column.name === "taxonomy", 110],
    [column.name === "categories", 105],
    [says(column, "category", "name", "thing"), 100],
    [says(column, "kind", "name", "type"), 80],
    [column.name === "shop" && column.share(TAG) > 0.8, 75],
    [says(column, "type", "thing"), 70],
  );

const isCompass = (text: string): boolean =>
  COMPASS.test(text) || has(readTerms(text), "north", "south", "east", "west");

export function weighFacing(column: ColumnEvidence): number {
  if (says(column, "facing", "thing", "traffic")) return column.values.length > 0 ? 95 : 10;
  return says(column, "face") && (column.share(isCompass) > 0.5 || column.share(/^\p{L}$/u) > 0.5) ? 75 : 0;
}

export function weighSize(column: ColumnEvidence): number {
  if (says(column, "format")) return column.share(DIMENSIONS) > 0.5 ? 50 : 0;
  if (!has(column.terms, "size") || has(column.terms, "link", "photo", "reach", "market", "cost")) return 0;
  if (says(column, "size", "thing", "media")) return column.values.length > 0 ? 95 : 10;
  return column.share(DIMENSIONS) > 0.5 ? 70 : 0;
}

export function weighPhoto(column: ColumnEvidence): number {
  if (!has(column.terms, "photo")) return 0;
  return column.share(PICTURE) > 0.5 ? 90 : says(column, "photo", "link") && column.values.length === 0 ? 10 : 0;
}
