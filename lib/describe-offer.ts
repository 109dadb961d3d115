import { UNCONFIRMED } from "./flight";
import { formatMoney } from "./format";
import type { Period } from "./period";
import type { Billboard, OtherOffer } from "./search-result";
import { type Terms, toCycleRate } from "./terms";

const ADJECTIVES: Partial<Record<Period, string>> = {
  day: "Daily",
  week: "Weekly",
  "4weeks": "Four-week",
  month: "Monthly",
  year: "Yearly",
};

/** What comes before "price": "Weekly", or "10-day". */
export const nameCycle = (cycle: Period): string => ADJECTIVES[cycle] ?? cycle.replace(/(\d+)(.+)s/, "$1-$2");

/** What follows a rate: "/wk", or "/4wk". */
export const abbreviateCycle = (cycle: Period): string =>
  `/${cycle

    .replace(/weeks?/, "wk")
    .replace(/months?/, "mo")
    .replace("year", "yr")}`;

/** A four-week cost as its vendor would quote it. */
export const formatRate = (cost: number, cycle: Period, currency: string): string =>
  formatMoney(toCycleRate(cost, cycle), currency) + abbreviateCycle(cycle);

/** The billboard's own set-up cost, or else the one that its dataset's terms give its format. */
export function findSetupCost({ setupCost, format }: Billboard, terms: Terms | undefined): number | undefined {
  const find = (wanted: string): number | undefined =>
    terms?.setupByFormat?.find((entry) => entry.format.trim().toLowerCase() === wanted.toLowerCase())?.cost;
  return setupCost ?? find(format) ?? find("");
}

/** What to know before buying it. */
export function listCautions(isUnconfirmed: boolean, otherOffers: OtherOffer[] = []): string[] {
  const others = [...new Set(otherOffers.map(({ vendor, dataset }) => vendor ?? dataset))];
  return [isUnconfirmed && UNCONFIRMED, others.length > 0 && `Also offered by ${others.join(", ")}`].filter(
    (text) => text !== false,
  );
}
