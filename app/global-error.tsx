"use client";

import type { ReactNode } from "react";
import ErrorPage from "./error";
import "./globals.css";

/** Stands in for the root layout when that is what crashed. */
export default function GlobalError(): ReactNode {
  return (
    <html lang="en">
      <body>
        <title>Nearboard</title>
        <ErrorPage />
      </body>
    </html>
  );
}
