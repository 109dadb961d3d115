import type { Metadata } from "next";
import type { ReactNode } from "react";
import { LabScreen } from "@/components/lab/lab-screen";

export const metadata: Metadata = { title: "Ring lab · Nearboard" };

export default function LabPage(): ReactNode {
  return <LabScreen />;
}
