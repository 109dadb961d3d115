import { Moon, Sun } from "lucide-react";
import { type ReactNode, useLayoutEffect } from "react";
import { useTheme } from "./use-theme";

export function AppHeader(): ReactNode {
  const [theme, setTheme] = useTheme();
  const other = theme === "dark" ? "light" : "dark";
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  return (
    <header className="flex items-center gap-2 px-4 py-3">
      <span className="size-6 bg-[url(/icon.svg)] bg-contain" />
      <h1 className="grow text-[15px] font-semibold tracking-tight">Nearboard</h1>
      <button
        type="button"
        className="icon-button"
        aria-label={`Use the ${other} theme`}
        onClick={() => setTheme(other)}
      >
        {theme === "dark" ? <Sun /> : <Moon />}
      </button>
    </header>
  );
}
