import { hashKey, keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { rankBillboards } from "@/app/actions/rank-billboards";
import { unwrap } from "@/lib/refusal";
import { type Question, questionSchema, type SearchRequest } from "@/lib/search-request";
import type { Ranking } from "@/lib/search-result";

/** A ranking with what was asked. Totals and tiles are asked for with `question`, so they always belong to the list. */
export interface Answer {
  request: SearchRequest;
  question: Question;
  ranking: Ranking;
}

export interface AnswerState {
  answer: Answer | undefined;
  error: Error | null;
  /** The answer shown is not yet the one wanted. */
  isStale: boolean;
}

/**
 * Server actions run one at a time and cannot be aborted, so a dragged slider would queue every step.
 * This keeps one in flight and only the newest waiting. A change of `dataStamp` asks again.
 */
export function useAnswer(request: SearchRequest | undefined, dataStamp: string): AnswerState {
  const wanted = { request, dataStamp };
  const [asked, setAsked] = useState(wanted);
  const query = useQuery({
    queryKey: ["ranking", asked],
    queryFn: () => ask(asked.request as SearchRequest),
    enabled: asked.request !== undefined,
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  const isBehind = hashKey([asked]) !== hashKey([wanted]);
  if (isBehind && !query.isFetching) setAsked(wanted);
  return {
    answer: request && query.data,
    error: request ? query.error : null,
    isStale: isBehind || query.isPlaceholderData,
  };
}

async function ask(request: SearchRequest): Promise<Answer> {
  const ranking = unwrap(await rankBillboards(request));
  return { request, ranking, question: { ...questionSchema.parse(request), snapshot: ranking.snapshot } };
}
