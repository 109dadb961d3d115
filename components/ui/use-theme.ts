import { parseAsStringLiteral, useQueryState } from "nuqs";
import { useMediaQuery } from "./use-media-query";

export type Theme = "light" | "dark";

/** The system's theme, unless the URL names one. */
export function useTheme(): [Theme, (theme: Theme) => void] {
  const [chosen, choose] = useQueryState("theme", parseAsStringLiteral(["light", "dark"] as const));
  const system = useMediaQuery("(prefers-color-scheme: dark)") ? "dark" : "light";
  return [chosen ?? system, (theme) => choose(theme === system ? null : theme)];
}
