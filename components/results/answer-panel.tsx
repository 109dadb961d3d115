import type { ReactNode } from "react";
import { messageOf } from "../data/fetch-json";
import type { Focus } from "../search/use-focus";
import type { Search } from "../search/use-search";
import { Notice } from "../ui/notice";
import { AnswerGate } from "./answer-gate";
import { RankedList } from "./ranked-list";
import { Summary } from "./summary";

export function AnswerPanel({ search, focus }: { search: Search; focus: Focus }): ReactNode {
  const { totals, url } = search;
  return (
    <AnswerGate search={search}>
      {(answer) => (
        <>
          <Summary
            answer={answer}
            totals={totals.data}
            isBehind={search.isStale || totals.isPlaceholderData}
            units={url.units}
          />
          {totals.error && <Notice className="mx-4 mb-4">{messageOf(totals.error)}</Notice>}
          <RankedList search={search} answer={answer} focus={focus} />
        </>
      )}
    </AnswerGate>
  );
}
