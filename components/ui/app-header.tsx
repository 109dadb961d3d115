import { LogOut, Moon, Sun, Users } from "lucide-react";
import { usePathname, useSearchParams } from "next/navigation";
import { type ReactNode, use } from "react";
import { listPages } from "@/lib/pages";
import { ServerSettings } from "../providers";
import { useTheme } from "./use-theme";

interface AppHeaderProps {
  /** Leaves the name out, to save a phone's height. */
  isOneLine?: boolean;
  className?: string;
}

export function AppHeader({ isOneLine = false, className = "" }: AppHeaderProps): ReactNode {
  const [theme, setTheme] = useTheme();
  const other = theme === "dark" ? "light" : "dark";
  // The search goes along from page to page. Links are plain, since a change to the URL cancels a client navigation.
  const query = useSearchParams().toString();
  const { role, name } = use(ServerSettings).viewer;
  // Team is a button beside Sign out, as the panel has no room for a sixth link.
  const pages = listPages(role).filter(({ path }) => path !== "/team");
  const here = usePathname();
  return (
    <header className={`flex flex-wrap items-center gap-1 px-3 py-2 ${className}`}>
      <span className="-order-2 size-6 bg-[url(/icon.svg)] bg-contain" />
      <h1 className={isOneLine ? "sr-only" : "grow pl-1 text-[15px] font-semibold tracking-tight"}>Nearboard</h1>
      <button
        type="button"
        className="icon-button"
        aria-label={`Use the ${other} theme`}
        onClick={() => setTheme(other)}
      >
        {theme === "dark" ? <Sun /> : <Moon />}
      </button>
      {name && role === "admin" && (
        <a
          href={`/team?${query}`}
          aria-label="Team"
          title="Team"
          aria-current={here === "/team" ? "page" : undefined}
          className="icon-button aria-[current]:bg-accent-wash aria-[current]:text-accent"
        >
          <Users />
        </a>
      )}
      {name && (
        <form method="post" action="/sign-out">
          <button type="submit" className="icon-button" aria-label="Sign out" title={`Sign out ${name} (${role})`}>
            <LogOut />
          </button>
        </form>
      )}
      <nav aria-label="Main" className={`flex whitespace-nowrap ${isOneLine ? "-order-1 grow" : "basis-full"}`}>
        {pages.map(({ path, label }) => (
          <a
            key={path}
            href={`${path}?${query}`}
            aria-current={path === here ? "page" : undefined}
            className="rounded-md px-1.5 py-1 font-medium text-muted hover:text-ink aria-[current]:bg-accent-wash aria-[current]:text-accent"
          >
            {label}
          </a>
        ))}
      </nav>
    </header>
  );
}
