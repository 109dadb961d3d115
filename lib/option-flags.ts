import type { ReadOptions } from "./import-options";

/** `dateOrder` is `--date-order`. */
export const toFlag = (option: string): string => `--${option.replace(/[A-Z]/g, "-$&").toLowerCase()}`;

/** The options as they are typed on the command line. */
export function flagsFor({ map = {}, ...others }: Partial<ReadOptions>): string {
  const quoted = (text: string): string => (/^[\w=.-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);
  return [
    ...Object.entries(map).map(([field, column]) => `--map ${quoted(`${field}=${column}`)}`),
    ...Object.entries(others).map(
      ([option, value]) => `${toFlag(option)}${value === true ? "" : ` ${quoted(String(value))}`}`,
    ),
  ].join(" ");
}
