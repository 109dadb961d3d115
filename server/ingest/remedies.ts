import type { Rejection } from "@/lib/import-report";
import { isRefusal } from "@/lib/refusal";
import { chooseGeocoder } from "../geocode/choose-geocoder";

export const HIDDEN_ROW_REASON = "The row is hidden in the workbook";

/** Ends the reason for a row whose mirror or swap lies among the others. */
export const STRAY_REASON_END = "which lies among the other rows";

/** The options with which a row rejected for this reason would be imported. */
export function remedyFor(reason: string): Rejection["remedy"] {
  if (reason === HIDDEN_ROW_REASON) return { label: "Import hidden rows too", options: { hiddenRows: "keep" } };
  if (reason.endsWith(STRAY_REASON_END)) return { label: "Correct these positions", options: { strays: "correct" } };
  return undefined;
}

/** It names who would receive the addresses, and so is refused if the geocoder's settings are bad. */
export const offerLookUp = (): NonNullable<Rejection["remedy"]> => ({
  label: `Agree to send the addresses to ${chooseGeocoder().name}`,
  options: { geocode: true },
});

/** For an import that can go on without a look-up, and that bad settings must not stop. */
export function offerLookUpIfSetUp(): Rejection["remedy"] {
  try {
    return offerLookUp();
  } catch (error) {
    if (isRefusal(error)) return undefined;
    throw error;
  }
}
