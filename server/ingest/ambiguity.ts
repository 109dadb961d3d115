import type { Ambiguity } from "@/lib/import-report";
import { flagsFor } from "@/lib/option-flags";
import { Refusal } from "@/lib/refusal";

/** A refusal that the user can settle: the screen offers the choices, and the command names their flags. */
export class AmbiguousFile extends Refusal {
  constructor(override readonly ambiguity: Ambiguity) {
    const choices = ambiguity.choices.map(({ label, options }) => `  ${label}: ${flagsFor(options)}`);
    super([ambiguity.question, ...choices].join("\n"));
  }
}
