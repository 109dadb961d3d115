"use client";

import type { ReactNode } from "react";
import { AppHeader } from "./app-header";

/** A page with no map. */
export function PageScreen({ children }: { children: ReactNode }): ReactNode {
  return (
    <main className="mx-auto max-w-5xl space-y-3 p-3">
      <div className="panel">
        <AppHeader />
      </div>
      {children}
    </main>
  );
}
