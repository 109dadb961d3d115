import type { Metadata } from "next";
import { headers } from "next/headers";
import type { ReactNode } from "react";
import { ReferenceScreen } from "@/components/reference/reference-screen";
import { apiReference } from "@/server/api/reference";
import { findOrigin } from "@/server/http/find-origin";

export const metadata: Metadata = { title: "API · Nearboard" };

export default async function ReferencePage(): Promise<ReactNode> {
  return <ReferenceScreen reference={apiReference(findOrigin(await headers()))} />;
}
