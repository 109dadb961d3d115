import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { PresenterSearch } from "@/components/presenter/presenter-search";
import { SearchScreen } from "@/components/search/search-screen";
import { redirectPresenter } from "@/lib/presented-query";
import { readSearchParams, type SearchParams } from "@/server/http/read-search-params";
import { readViewer } from "@/server/http/read-viewer";

export default async function SearchPage({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  if ((await readViewer()).role !== "presenter") return <SearchScreen />;
  const elsewhere = redirectPresenter(await readSearchParams(searchParams));
  return elsewhere ? redirect(elsewhere) : <PresenterSearch />;
}
