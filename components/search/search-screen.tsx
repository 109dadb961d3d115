"use client";

import type { ReactNode } from "react";
import { Importer } from "../datasets/importer";
import { SearchMap } from "../map/search-map";
import { AnswerPanel } from "../results/answer-panel";
import { MapScreen } from "../ui/map-screen";
import { QuestionPanel } from "./question-panel";
import { useFocus } from "./use-focus";
import { showImported, useSearch } from "./use-search";

export function SearchScreen(): ReactNode {
  const search = useSearch();
  const focus = useFocus();
  return (
    <Importer onImported={(dataset) => showImported(search, dataset)}>
      <MapScreen
        map={<SearchMap search={search} focus={focus} />}
        question={<QuestionPanel search={search} />}
        answer={<AnswerPanel search={search} focus={focus} />}
      />
    </Importer>
  );
}
