import type { ReactNode } from "react";
import { SearchScreen } from "@/components/search/search-screen";

export default function SearchPage(): ReactNode {
  return <SearchScreen />;
}
