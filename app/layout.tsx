import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Providers } from "@/components/providers";
import { readConfig } from "@/server/config";
import "./globals.css";

export const metadata: Metadata = {
  // As a route of the app, Next would cache the icon inside the package.
  icons: "/icon.svg",
  title: "Nearboard",
  description: "The best billboards near a brand's shops, exactly.",
};

export const dynamic = "force-dynamic";

export default function RootLayout({ children }: { children: ReactNode }): ReactNode {
  const { basemap, password, token } = readConfig();
  const settings = { basemap, hasSignIn: !!(password ?? token) };
  return (
    <html lang="en">
      <body>
        <Providers settings={settings}>{children}</Providers>
      </body>
    </html>
  );
}
