import { hashKey, keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { rankBillboards } from "@/app/actions/rank-billboards";
import type { Dataset } from "@/lib/dataset";
import { findByRef } from "@/lib/dataset-refs";
import { unwrap } from "@/lib/refusal";
import { type Question, questionSchema, type SearchRequest } from "@/lib/search-request";
import type { Ranking } from "@/lib/search-result";
import { callOperation } from "./call-operation";

/** A ranking with what was asked. Totals and tiles are asked for with `question`, so they always belong to the list. */
export interface Answer {
  request: SearchRequest;
  question: Question;
  ranking: Ranking;
  /** The ids of its first billboards and its places, which a rename leaves alone. */
  subject: string;
}

export interface AnswerState {
  answer: Answer | undefined;
  error: Error | null;
  /** The answer shown is not yet the one wanted. */
  isStale: boolean;
}

/**
 * Server actions run one at a time and cannot be aborted, so a dragged slider would queue every step.
 * This keeps one in flight and only the newest waiting. A change of `datasets` asks again.
 */
export function useAnswer(request: SearchRequest | undefined, datasets: Dataset[]): AnswerState {
  const wanted = { request, datasets };
  const [asked, setAsked] = useState(wanted);
  const sent = asked.request;
  const query = useQuery({
    queryKey: ["ranking", asked],
    queryFn: sent ? () => ask(sent, asked.datasets) : skipToken,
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

async function ask(request: SearchRequest, datasets: Dataset[]): Promise<Answer> {
  const outcome = await rankBillboards(request).catch(async (error: unknown) => {
    // An action hides the status that it failed with, so a plain call finds out whether the user is signed out.
    await callOperation("datasets", {});
    throw error;
  });
  const ranking = unwrap(outcome);
  const subject = [
    findByRef(datasets, "billboards", request.billboards[0] ?? "")?.id,
    findByRef(datasets, "places", request.places)?.id,
  ].join();
  return { request, ranking, subject, question: { ...questionSchema.parse(request), snapshot: ranking.snapshot } };
}
