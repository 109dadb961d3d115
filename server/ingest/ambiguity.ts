import type { ReadOptions } from "@/lib/import-options";
import type { Ambiguity } from "@/lib/import-report";
import { Refusal } from "@/lib/refusal";

/** A refusal that the user can settle: the screen offers the choices, and the command names their flags. */
export class AmbiguousFile extends Refusal {
  constructor(override readonly ambiguity: Ambiguity) {
    const choices = ambiguity.choices.map(({ label, options }) => `  ${label}: ${flagsFor(options)}`);
    super([ambiguity.question, ...choices].join("\n"));
  }
}

function flagsFor({ map = {}, ...others }: Partial<ReadOptions>): string {
  const quoted = (text: string): string => (/^[\w=.-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);
  return [
    ...Object.entries(map).map(([field, column]) => `--map ${quoted(`${field}=${column}`)}`),
    ...Object.entries(others).map(
      ([option, value]) => `--${option.replace(/[A-Z]/g, "-$&").toLowerCase()} ${quoted(String(value))}`,
    ),
  ].join(" ");
}
