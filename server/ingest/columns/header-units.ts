import type { Period } from "@/lib/import-options";
import { any, splitWords } from "./header-words";

const UNITS: [Period, string, string][] = [
  [
    "week",
    "w|wks?|weeks?|weekly|wochen?|semaines?|semanas?",
    "weekly|week|wk|woche|wochentlich|semaine|hebdo|semana|semanal",
  ],
  ["month", "mo|months?|monthly|monate?|mois|meses", "monthly|month|mo|monat|monatlich|mois|mensuel|mes|mensual"],
  ["day", "days?|daily|tage?|jours?|dias", "daily|day|tag|taglich|jour|dia|diario"],
  ["year", "years", "annual|yearly|year|jahr|annuel|anual"],
];

/** The period that a header's numbers cover, if it names one. */
export function periodIn(header: string): Period | undefined {
  // Ages are not lengths of time: "18+ Weekly", "A25-54 Weekly", "A18 Weekly".
  const ageless = header.replace(/\d+\s*\+|\d\d\s*[-–]\s*\d\d|\b(?:[APMW]|adults? ?)\d\d\b(?!\s*[-–]\s*\d)/gi, " ");
  const words = splitWords(ageless)
    .replace(/\bfour\b/, "4")
    .replace(/\b(two|bi)\b/, "2");
  for (const [unit, counted] of UNITS) {
    // A header made safe for a database can have lost the "+" of "18+".
    const count = Number(new RegExp(`\\b(?!(?:18|21) weekly)(\\d\\d?) (?:${counted})\\b`).exec(words)?.[1]);
    if (count > 1 && unit !== "year") return `${count}${unit as "day" | "week" | "month"}s`;
  }
  if (any("fortnight|fortnightly|biweekly").test(words)) return "2weeks";
  return UNITS.find(([, , alone]) => any(alone).test(words))?.[0];
}

/** 1,000 for a header such as "Impacts (000s)". */
export function scaleIn(header: string): number {
  return /(^|[^\d,.])'?000'?s?\b|\bin (thousands|tsd)\b|\((k|thousands)\)/i.test(header) ? 1000 : 1;
}
