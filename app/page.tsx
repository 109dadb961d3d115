import type { ReactNode } from "react";
import { PresenterSearch } from "@/components/presenter/presenter-search";
import { SearchScreen } from "@/components/search/search-screen";
import { readViewer } from "@/server/http/read-viewer";

export default async function SearchPage(): Promise<ReactNode> {
  return (await readViewer()).role === "presenter" ? <PresenterSearch /> : <SearchScreen />;
}
