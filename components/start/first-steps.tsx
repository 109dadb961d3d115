import { FileUp, X } from "lucide-react";
import { useQueryState } from "nuqs";
import { type ReactNode, useId, useState } from "react";
import { DATASET_KINDS, type DatasetKind } from "@/lib/dataset-kind";
import { FILE_FORMATS, useImporter } from "../datasets/importer-context";
import type { Search } from "../search/use-search";
import { browserStorage } from "../ui/browser-storage";
import { ExampleLink } from "./example-link";

type Step = "demo" | "empty" | DatasetKind;

const STEPS: Record<Step, { title: string; text: string; choose: string }> = {
  demo: {
    title: "Welcome to Nearboard",
    text: "Try it on this synthetic demo, or drop your vendors' grids and a shop list anywhere.",
    choose: "Choose files",
  },
  empty: {
    title: "There is no data yet",
    text: "Drop your vendors' grids and a shop list anywhere. Each row needs a position.",
    choose: "Choose files",
  },
  places: {
    title: "Next, a shop list",
    text: "Your billboards are in. Drop the client's shops anywhere, to search round them.",
    choose: "Choose a shop list",
  },
  billboards: {
    title: "Next, vendors' grids",
    text: "Your places are in. Drop one grid of billboards or many, anywhere.",
    choose: "Choose grids",
  },
};

/** What to do next, until both billboards and places have been imported. It lies in the flow, and covers nothing. */
export function FirstSteps({
  search: { datasets },
  className = "m-3",
}: {
  search: Search;
  className?: string;
}): ReactNode {
  // A saved plan, such as the example, needs the room.
  const [openPlan] = useQueryState("plan");
  if (!datasets || openPlan) return null;
  const [missing, alsoMissing] = DATASET_KINDS.filter(
    (kind) => !datasets.some((dataset) => dataset.kind === kind && !dataset.synthetic),
  );
  if (!missing) return null;
  const hasDemo = DATASET_KINDS.every((kind) => datasets.some((dataset) => dataset.kind === kind));
  const step = alsoMissing ? (hasDemo ? "demo" : "empty") : missing;
  return <StepCard key={step} step={step} className={className} />;
}

function StepCard({ step, className }: { step: Step; className: string }): ReactNode {
  const key = `nearboard:first-steps:${step}`;
  const [isDismissed, setDismissed] = useState(() => browserStorage.getItem(key) === "dismissed");
  const { chooseFiles } = useImporter();
  const titleId = useId();
  function dismiss(): void {
    browserStorage.setItem(key, "dismissed");
    setDismissed(true);
  }
  if (isDismissed) return null;
  const { title, text, choose } = STEPS[step];
  return (
    <section aria-labelledby={titleId} className={`relative shrink-0 rounded-lg bg-accent-wash p-3 ${className}`}>
      <h2 id={titleId} className="pr-6 font-semibold">
        {title}
      </h2>
      <p className="mt-0.5 text-xs text-muted">{text}</p>
      <div className="mt-2.5 flex flex-wrap gap-1.5 text-xs">
        {step === "demo" && <ExampleLink />}
        <button type="button" className="button h-7 px-2" title={FILE_FORMATS} onClick={() => chooseFiles()}>
          <FileUp className="size-3.5" /> {choose}
        </button>
      </div>
      <button
        type="button"
        className="icon-button absolute top-1.5 right-1.5"
        aria-label="Hide this tip"
        onClick={dismiss}
      >
        <X />
      </button>
    </section>
  );
}
