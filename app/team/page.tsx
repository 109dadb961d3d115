import type { Metadata } from "next";
import type { ReactNode } from "react";
import { TeamScreen } from "@/components/team/team-screen";

export const metadata: Metadata = { title: "Team · Nearboard" };

export default function TeamPage(): ReactNode {
  return <TeamScreen />;
}
