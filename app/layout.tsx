import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Providers } from "@/components/providers";
import { readConfig } from "@/server/config";
import { readViewer } from "@/server/http/read-viewer";
import "./globals.css";

export const metadata: Metadata = {
  // As a route of the app, Next would cache the icon inside the package.
  icons: "/icon.svg",
  title: "Nearboard",
  description: "The best billboards near a brand's shops, exactly.",
};

export const dynamic = "force-dynamic";

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const settings = { basemap: readConfig().basemap, viewer: await readViewer() };
  return (
    <html lang="en">
      <body>
        <Providers settings={settings}>{children}</Providers>
      </body>
    </html>
  );
}
