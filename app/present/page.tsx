import type { Metadata } from "next";
import type { ReactNode } from "react";
import { PresentScreen } from "@/components/present/present-screen";

export const metadata: Metadata = { title: "Coverage · Nearboard" };

export default function PresentPage(): ReactNode {
  return <PresentScreen />;
}
