import { hashKey, useIsMutating, useMutation } from "@tanstack/react-query";
import type { PlanSource } from "@/lib/plan";
import { Refusal } from "@/lib/refusal";
import type { BillboardKey } from "@/lib/why";
import { callOperation } from "../data/call-operation";
import type { Planner } from "../plan/use-planner";

type Named = BillboardKey & { id: string };

export interface Swapper {
  /** With no `drop`, it adds. */
  swap(add: Named, drop: Named | undefined): void;
  /** The plan on screen is final, and no other swap is under way. */
  canSwap: boolean;
  error: Error | null;
}

const toKey = ({ dataset, key }: Named): BillboardKey => ({ dataset, key });

export function useSwap(planner: Planner, onDone?: () => void): Swapper {
  const { source, isReady } = planner;
  const mutationKey = ["swap"];
  const { mutate, error } = useMutation({
    mutationKey,
    mutationFn: ({ plan, add, drop }: { plan: PlanSource; add: Named; drop: Named | undefined }) =>
      callOperation("swap", { plan, add: toKey(add), drop: drop && toKey(drop) }),
    onSuccess({ lock, pins }, { plan, add, drop }) {
      if (!isReady || hashKey([plan]) !== hashKey([source]))
        throw new Refusal("The plan changed meanwhile, so nothing was swapped.");
      planner.choose({ lock, pin: pins }, drop ? `Swapped ${drop.id} for ${add.id}` : `Added ${add.id}`);
      onDone?.();
    },
  });
  return {
    swap: (add, drop) => source && mutate({ plan: source, add, drop }),
    canSwap: useIsMutating({ mutationKey }) === 0 && isReady,
    error,
  };
}
