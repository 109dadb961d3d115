import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Providers } from "@/components/providers";
import "./globals.css";

export const metadata: Metadata = {
  // As a route of the app, Next would cache the icon inside the package.
  icons: "/icon.svg",
  title: "Nearboard",
  description: "The best billboards near a brand's shops, exactly.",
};

export const dynamic = "force-dynamic";

export default function RootLayout({ children }: { children: ReactNode }): ReactNode {
  const { NEARBOARD_BASEMAP, NEARBOARD_PUBLIC_URL, NEARBOARD_PASSWORD, NEARBOARD_TOKEN } = process.env;
  const settings = {
    basemap: NEARBOARD_BASEMAP,
    publicUrl: NEARBOARD_PUBLIC_URL || undefined,
    hasSignIn: !!(NEARBOARD_PASSWORD || NEARBOARD_TOKEN),
  };
  return (
    <html lang="en">
      <body>
        <Providers settings={settings}>{children}</Providers>
      </body>
    </html>
  );
}
