import type { Metadata } from "next";
import type { ReactNode } from "react";
import { PlansScreen } from "@/components/plan/plans-screen";
import { PresenterPlans } from "@/components/presenter/presenter-plans";
import { readViewer } from "@/server/http/read-viewer";

export const metadata: Metadata = { title: "Plans · Nearboard" };

export default async function PlansPage(): Promise<ReactNode> {
  return (await readViewer()).role === "presenter" ? <PresenterPlans /> : <PlansScreen />;
}
