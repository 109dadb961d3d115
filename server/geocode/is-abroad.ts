import { foldLabel } from "@/lib/fold-label";
import { type Address, writeAddress } from "./address";

export const US_NAME = String.raw`u\.? ?s\.? ?a?\.?|united states(?: of america)?`;
const COVERED_COUNTRY = new RegExp(`^(?:${US_NAME}|pr|puerto rico|gu|guam|vi|as|mp)$`, "i");
const COVERED_CODES = ["US", "PR", "GU", "VI", "AS", "MP"];

/** Each is a country's name or code, but ends a US address as a state or a street's quadrant. */
const US_ENDINGS = "georgia al ar az ca co de ga id il in ky la ma md me mn mo ms mt nc ne nh pa sc sd se tn va".split(
  " ",
);
const LANGUAGES = ["en", "es", "pt", "fr", "de", "it", "ru", "zh", "ja"];

let otherCountries: Set<string> | undefined;

/** Their two-letter codes and their names, folded. */
function listOtherCountries(): Set<string> {
  const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
  const codes = letters.flatMap((a) => letters.map((b) => a + b)).filter((code) => !COVERED_CODES.includes(code));
  const names = LANGUAGES.flatMap((language) => {
    const regions = new Intl.DisplayNames(language, { type: "region", fallback: "none" });
    return codes.flatMap((code) => {
      const name = regions.of(code);
      return name ? [code, name] : [];
    });
  });
  return new Set([...names, "England", "Scotland", "Wales", "Northern Ireland"].map(foldLabel));
}

/** True if it names a country outside the US and its territories, in a column or after its last comma. */
export function isAbroad(address: Address): boolean {
  if (address.country) return !COVERED_COUNTRY.test(address.country);
  const ending = foldLabel(writeAddress(address).split(",").at(-1) ?? "");
  // In the column of cities, Jamaica is in Queens.
  if (US_ENDINGS.includes(ending) || ending === foldLabel(address.city)) return false;
  otherCountries ??= listOtherCountries();
  return otherCountries.has(ending);
}
