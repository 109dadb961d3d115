import { formatCount } from "@/lib/format";

export const times = (ratio: number): string => `${ratio < 100 ? ratio.toFixed(1) : formatCount(ratio)}×`;
export const ms = (value: number): string => `${value < 10 ? value.toFixed(value < 1 ? 2 : 1) : formatCount(value)} ms`;
export const mb = (value: number): string => `${formatCount(value)} MB`;
export const seconds = (value: number): string =>
  (value / 1000).toLocaleString("en-US", { maximumSignificantDigits: 2 });

export function table([header = [], ...rows]: string[][]): string {
  return [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}
