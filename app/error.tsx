"use client";

import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { ProblemCard } from "@/components/ui/problem-card";

/** Both ways on load the page anew, which also mends a crash from scripts that an upgrade has replaced. */
export default function ErrorPage(): ReactNode {
  const isClientLink = usePathname()?.startsWith("/link/");
  return (
    <main className="grid h-dvh place-items-center p-4">
      <ProblemCard level={1} title="Something went wrong" detail="This page could not be shown. Nothing saved is lost.">
        <button type="button" className="button button-primary" onClick={() => location.reload()}>
          Try again
        </button>
        {!isClientLink && (
          <a href="/" className="button">
            Start a new search
          </a>
        )}
      </ProblemCard>
    </main>
  );
}
