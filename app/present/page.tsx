import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { PresentScreen } from "@/components/present/present-screen";
import { Notice } from "@/components/ui/notice";
import { PageScreen } from "@/components/ui/page-screen";
import { outcomeOf } from "@/server/http/reply";
import { readPresentAddress } from "@/server/present/presentations";

export const metadata: Metadata = { title: "Coverage · Nearboard" };

export default async function PresentPage({
  searchParams,
}: {
  searchParams: Promise<Record<string, string | string[]>>;
}): Promise<ReactNode> {
  const outcome = await outcomeOf(async () => readPresentAddress(await searchParams));
  if ("failure" in outcome)
    return (
      <PageScreen>
        <Notice>{outcome.failure.message}</Notice>
      </PageScreen>
    );
  if ("redirect" in outcome.value) redirect(outcome.value.redirect);
  return <PresentScreen hidden={outcome.value.hidden} />;
}
