import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Providers } from "@/components/providers";
import "./globals.css";

export const metadata: Metadata = {
  title: "Nearboard",
  description: "The best billboards near a brand's shops, exactly.",
};

export const dynamic = "force-dynamic";

export default function RootLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <html lang="en">
      <body>
        <Providers basemap={process.env.NEARBOARD_BASEMAP}>{children}</Providers>
      </body>
    </html>
  );
}
