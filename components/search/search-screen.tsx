"use client";

import type { ReactNode } from "react";
import { SearchMap } from "../map/search-map";
import { AnswerPanel } from "../results/answer-panel";
import { MapScreen } from "../ui/map-screen";
import { QuestionPanel } from "./question-panel";
import { useFocus } from "./use-focus";
import { useSearch } from "./use-search";

export function SearchScreen(): ReactNode {
  const search = useSearch();
  const focus = useFocus();
  return (
    <MapScreen
      map={<SearchMap search={search} focus={focus} />}
      question={<QuestionPanel search={search} />}
      answer={<AnswerPanel search={search} focus={focus} />}
    />
  );
}
