import { expect, test } from "vitest";
import { parseFacing } from "./facing";

test.each([
  ["N", 0],
  ["ne", 45],
  ["WSW", 247.5],
  ["North", 0],
  ["South East", 135],
  ["north-west", 315],
  ["S/W", 225],
  ["E/F", 90],
  ["F/S", 180],
  ["NWF", 315],
  ["West facing", 270],
  ["Faces South", 180],
  ["135", 135],
  [" 22.5° ", 22.5],
  ["5 deg", 5],
  ["0", 0],
  ["360", 0],
])("%j faces %d°", (text, degrees) => expect(parseFacing(text)).toBe(degrees));

test.each(["", "N/A", "N/S", "E/W", "NB", "Northbound", "A", "F", "2", "361", "-90", "Left", "Face 1"])(
  "%j names no direction",
  (text) => expect(parseFacing(text)).toBeUndefined(),
);
