const COMPASS = ["n", "nne", "ne", "ene", "e", "ese", "se", "sse", "s", "ssw", "sw", "wsw", "w", "wnw", "nw", "nnw"];

/** Degrees clockwise from north, from a vendor's "NE", "North", "E/F" or "135°". Undefined if it says no one direction. */
export function parseFacing(text: string): number | undefined {
  const lower = text.trim().toLowerCase();
  const [, number, unit] = /^(\d{1,3}(?:\.\d+)?)\s*(°|º|deg(?:rees?)?)?$/.exec(lower) ?? [];
  // A bare 1 to 9 is the number of a face.
  if (number) return Number(number) <= 360 && (unit || !/^[1-9]$/.test(number)) ? Number(number) % 360 : undefined;
  const letters = lower
    .replace(/fac(?:ing|es?|ed)/, "")
    .replace(/north|east|south|west/g, (word) => word.charAt(0))
    .replace(/[\s./-]/g, "")
    .replace(/^f|f$/, "");
  const point = COMPASS.indexOf(letters);
  return point < 0 ? undefined : point * 22.5;
}
