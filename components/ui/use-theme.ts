import { parseAsStringLiteral, useQueryState } from "nuqs";
import { useLayoutEffect } from "react";
import { useMediaQuery } from "./use-media-query";

export type Theme = "light" | "dark";

/** The system's theme, unless the URL names one. */
export function useTheme(): [Theme, (theme: Theme) => void] {
  const [chosen, choose] = useQueryState("theme", parseAsStringLiteral(["light", "dark"] as const));
  const system = useMediaQuery("(prefers-color-scheme: dark)") ? "dark" : "light";
  const current = chosen ?? system;
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = current;
  }, [current]);
  return [current, (theme) => choose(theme === system ? null : theme)];
}
