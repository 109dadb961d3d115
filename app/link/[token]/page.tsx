import type { Metadata } from "next";
import type { ReactNode } from "react";
import { LinkScreen } from "@/components/links/link-screen";

export const metadata: Metadata = { title: "Coverage · Nearboard" };

export default async function LinkPage({ params }: { params: Promise<{ token: string }> }): Promise<ReactNode> {
  return <LinkScreen token={(await params).token} />;
}
