import type { UseQueryResult } from "@tanstack/react-query";
import { type Nullable, parseAsInteger, parseAsStringLiteral, useQueryStates } from "nuqs";
import type { LatLon } from "@/lib/geo/bounds";
import type { IndexRun, Inspection } from "@/lib/lab";
import type { Answer } from "../data/use-answer";
import { useOperation } from "../data/use-operation";
import { parseAsLatLon } from "../search/use-focus";

export const LAB_TABS = ["Inspect", "Worst", "Grid", "Indexes", "Funnel"] as const;

interface LabUrl {
  probe: LatLon | null;
  tab: (typeof LAB_TABS)[number];
  /** Which row of the comparison is drawn. */
  index: number;
}

export interface Lab extends LabUrl {
  change(values: Partial<Nullable<LabUrl>>): void;
  inspection: UseQueryResult<Inspection>;
  indexes: UseQueryResult<IndexRun[]>;
}

export function useLab(answer: Answer | undefined): Lab {
  const [url, setUrl] = useQueryStates({
    probe: parseAsLatLon,
    tab: parseAsStringLiteral(LAB_TABS).withDefault("Inspect"),
    index: parseAsInteger.withDefault(1),
  });
  const request = answer && url.probe ? { question: answer.question, at: url.probe } : undefined;
  return {
    ...url,
    change: (values) => void setUrl(values),
    inspection: useOperation("labInspect", request),
    indexes: useOperation("labIndexes", url.tab === "Indexes" ? request : undefined),
  };
}
