import { format, getFormatDateInfo, getFormatInfo, isValidFormat, type Token, tokenize } from "numfmt";
import { parseAmount } from "@/lib/amount";
import { periodIn } from "../../columns/header-units";
import type { Cell } from "../../table";
import { findFormatCurrency } from "./find-format-currency";

export interface NumberFormat {
  /** Absent where the number itself is the cell: an amount or a coordinate is never rounded to what is shown. */
  show?: (value: number) => Cell;
  currency?: string | undefined;
}

const DAYS_FROM_1900_TO_1904 = 1462;
/** Excel's own limit. */
const MAX_PATTERN_LENGTH = 255;
const DIGITS = ["ZERO", "HASH", "QMARK"];
const LITERALS = ["STRING", "ESCAPED", "CHAR", "CURRENCY", "MINUS", "PAREN", "SLASH", "DIGIT"];

export function parseNumberFormat(pattern: string, startsIn1904: boolean): NumberFormat {
  if (pattern.length > MAX_PATTERN_LENGTH || !isValidFormat(pattern)) return {};
  const all = tokenize(pattern);
  const firstBreak = all.findIndex(({ type }) => type === "BREAK");
  const tokens = firstBreak < 0 ? all : all.slice(0, firstBreak);
  const showAsExcel = (value: number): string => format(pattern, value, { nbsp: false, throws: false }).trim();
  const { isDate, isPercent } = getFormatInfo(pattern);
  if (tokens.some(({ type }) => type === "DURATION")) return { show: showAsExcel };
  if (isDate) {
    const isTime = getFormatDateInfo(pattern).type === "time";
    const offset = startsIn1904 ? DAYS_FROM_1900_TO_1904 : 0;
    return { show: (value) => (isTime ? showAsExcel(value) : writeDate(value + offset, pattern)) };
  }
  if (isPercent) return { show: (value) => `${Number((value * 100).toPrecision(15))}%` };

  const literal = joinLiterals(tokens);
  if (literal.trim() === "%") return { show: (value) => `${value}%` };
  const currency = findFormatCurrency(
    literal,
    tokens.find(({ type }) => type === "LOCALE")?.value as string | undefined,
  );
  const unit = findUnit(tokens);
  if (unit) return { currency, show: (value) => `${value}${unit}` };
  if (!isIdFormat(tokens, currency !== undefined)) return { currency };
  return { show: (value) => (Number.isInteger(value) && value >= 0 ? showAsExcel(value) : value) };
}

function joinLiterals(tokens: Token[]): string {
  return tokens.flatMap(({ type, value }) => (LITERALS.includes(type) ? [String(value)] : [])).join("");
}

/** Text after the digits that changes what they mean: a period, or a scale that the format does not divide by. */
function findUnit(tokens: Token[]): string | undefined {
  const lastDigit = tokens.findLastIndex(({ type }) => DIGITS.includes(type) || type === "GENERAL");
  if (lastDigit < 0 || tokens.some(({ type }) => type === "SCALE")) return undefined;
  const text = joinLiterals(tokens.slice(lastDigit + 1)).trimEnd();
  // A small "m" is metres.
  const isScale = !/^ ?mm?$/.test(text) && parseAmount(`1${text}`)?.isScaled;
  return isScale || (/\p{L}{2}|\p{sc=Han}/u.test(text) && periodIn(text)) ? text : undefined;
}

/** As ISO 8601, with the time of day if the sheet shows one. */
function writeDate(serial: number, pattern: string): string {
  const hasTime = !Number.isInteger(serial) && getFormatDateInfo(pattern).type === "datetime";
  return format(hasTime ? 'yyyy-mm-dd"T"hh:mm:ss' : "yyyy-mm-dd", serial, { throws: false });
}

/** A whole number that is padded with zeros, or has text before or among its digits. Text after them is a unit. */
function isIdFormat(tokens: Token[], hasCurrency: boolean): boolean {
  if (tokens.some(({ type }) => ["POINT", "GROUP", "SCALE", "EXP", "QMARK"].includes(type))) return false;
  if (tokens.filter(({ type }) => type === "ZERO").length > (hasCurrency ? 2 : 1)) return true;
  const lastDigit = tokens.findLastIndex(({ type }) => DIGITS.includes(type) || type === "GENERAL");
  const isText = ({ type, value }: Token): boolean => LITERALS.includes(type) && /[^\s,.']/.test(String(value));
  return !hasCurrency && tokens.slice(0, Math.max(lastDigit, 0)).some(isText);
}
