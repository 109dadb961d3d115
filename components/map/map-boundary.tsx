import { useMutation, useQueryClient } from "@tanstack/react-query";
import { catchError, type ErrorInfo } from "next/error";
import type { ReactNode } from "react";
import { ProblemCard } from "../ui/problem-card";

const MAP_OPERATIONS = /^(map|linkMap)/;

function MapCrash({ onRetry }: { onRetry(): void }): ReactNode {
  const queryClient = useQueryClient();
  // What was fetched may be the cause, so it is fetched anew.
  const retry = useMutation({
    mutationFn: () =>
      queryClient.resetQueries({ predicate: ({ queryKey }) => MAP_OPERATIONS.test(String(queryKey[0])) }),
    onSettled: onRetry,
  });
  return (
    <div className="absolute inset-0 grid place-items-center overflow-y-auto bg-sunken p-4">
      <ProblemCard level={2} title="The map could not be drawn" detail="The rest of the page still works.">
        <button
          type="button"
          className="button button-primary"
          disabled={retry.isPending}
          onClick={() => retry.mutate()}
        >
          Try again
        </button>
      </ProblemCard>
    </div>
  );
}

/** Keeps a crash in a map from taking the rest of its screen with it. It fills its positioned parent. */
export const MapBoundary = catchError((_props: object, { reset }: ErrorInfo) => <MapCrash onRetry={reset} />);
