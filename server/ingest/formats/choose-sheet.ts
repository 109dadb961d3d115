import { foldLabel } from "@/lib/fold-label";
import type { ReadOptions } from "@/lib/import-options";
import { Refusal } from "@/lib/refusal";
import { AmbiguousFile } from "../ambiguity";

/** A workbook's sheet. The tables of a zip file and the lists of a JSON file are chosen in the same way. */
interface Named {
  name: string;
}

export function findSheet<Sheet extends Named>(sheets: Sheet[], wanted: string, holder: string): Sheet {
  const found = sheets.find(({ name }) => foldLabel(name) === foldLabel(wanted)) ?? sheets[Number(wanted) - 1];
  if (found) return found;
  throw new Refusal(
    `The ${holder} has no sheet "${wanted}". Its sheets are ${sheets.map(({ name }) => `"${name}"`).join(", ")}.`,
  );
}

export function askForSheet(question: string, sheets: Named[]): AmbiguousFile {
  return new AmbiguousFile({
    question,
    choices: sheets.map(({ name }) => ({ label: name, options: { sheet: name } })),
  });
}

export function refuseSheet({ sheet }: ReadOptions): void {
  if (sheet !== undefined) throw new Refusal(`This file is not a workbook, so it has no sheet "${sheet}".`);
}
