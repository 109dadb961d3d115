import type { ReactNode } from "react";
import { planLink } from "@/lib/map-link";
import { useOperation } from "../data/use-operation";

/** Opens the demo's example brief, unless that has been deleted or saved over. */
export function ExampleLink(): ReactNode {
  const example = useOperation("plans", {}, { isLive: true }).data?.plans.find(({ isExample }) => isExample);
  if (!example) return null;
  return (
    <a className="button button-primary h-7 px-2" href={planLink(example.request, example)}>
      Open an example brief
    </a>
  );
}
