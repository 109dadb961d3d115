import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { PresentScreen } from "@/components/present/present-screen";
import { Notice } from "@/components/ui/notice";
import { PageScreen } from "@/components/ui/page-screen";
import { readSearchParams, type SearchParams } from "@/server/http/read-search-params";
import { runForPage } from "@/server/http/run-for-page";

export const metadata: Metadata = { title: "Coverage · Nearboard" };

export default async function PresentPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const outcome = await runForPage("readPresentAddress", { query: String(await readSearchParams(searchParams)) });
  if ("failure" in outcome)
    return (
      <PageScreen>
        <Notice>{outcome.failure.message}</Notice>
      </PageScreen>
    );
  if ("redirect" in outcome.value) redirect(outcome.value.redirect);
  return <PresentScreen hidden={outcome.value.hidden} />;
}
