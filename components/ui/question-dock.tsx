import { PanelLeftClose, PanelLeftOpen } from "lucide-react";
import { type ReactNode, useState } from "react";
import { AppHeader } from "./app-header";
import { browserStorage } from "./browser-storage";

const KEY = "nearboard:question";

/** The question panel at the left of a wide screen. It folds to a rail. */
export function QuestionDock({ children }: { children: ReactNode }): ReactNode {
  const [isFolded, setFolded] = useState(() => browserStorage.getItem(KEY) === "folded");
  const label = isFolded ? "Show the question" : "Hide the question";
  function toggle(): void {
    browserStorage.setItem(KEY, isFolded ? "open" : "folded");
    setFolded(!isFolded);
  }
  return (
    <section
      aria-label="Question"
      className={`relative flex shrink-0 flex-col border-r border-line bg-panel ${isFolded ? "w-11" : "w-76 min-[120rem]:w-84"}`}
    >
      {isFolded ? <h1 className="sr-only">Nearboard</h1> : <AppHeader className="pr-9 [&>nav]:-mr-6 [&>nav]:grow" />}
      <div id="question" tabIndex={-1} className="flex min-h-0 grow flex-col outline-none">
        <button
          type="button"
          className="icon-button absolute top-2 right-2"
          aria-label={label}
          title={label}
          onClick={toggle}
        >
          {isFolded ? <PanelLeftOpen /> : <PanelLeftClose />}
        </button>
        <div hidden={isFolded} className="relative overflow-y-auto">
          {children}
        </div>
      </div>
    </section>
  );
}
