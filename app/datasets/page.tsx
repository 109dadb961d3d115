import type { Metadata } from "next";
import type { ReactNode } from "react";
import { DatasetsScreen } from "@/components/datasets/datasets-screen";

export const metadata: Metadata = { title: "Datasets · Nearboard" };

export default function DatasetsPage(): ReactNode {
  return <DatasetsScreen />;
}
