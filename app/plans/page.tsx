import type { Metadata } from "next";
import type { ReactNode } from "react";
import { PlansScreen } from "@/components/plan/plans-screen";

export const metadata: Metadata = { title: "Plans · Nearboard" };

export default function PlansPage(): ReactNode {
  return <PlansScreen />;
}
