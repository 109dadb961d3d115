import { type ReactNode, type RefObject, useEffect, useRef } from "react";

export const ACTIONS_ROW = "flex flex-wrap items-center justify-end gap-2 border-t border-line pt-3";

/** The element takes the focus if the step before took it away with its buttons, or left it on Close. */
export function useStepFocus(): RefObject<HTMLDivElement | null> {
  const step = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (document.activeElement?.matches("body, dialog, :disabled, [aria-label=Close]")) step.current?.focus();
  }, []);
  return step;
}

interface ImportPaneProps {
  /** The buttons, which stay in view below what scrolls. */
  actions: ReactNode;
  children: ReactNode;
}

/** One step of an import. */
export function ImportPane({ actions, children }: ImportPaneProps): ReactNode {
  const body = useStepFocus();
  return (
    <div className="flex min-h-0 min-w-0 grow flex-col gap-1">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div ref={body} tabIndex={0} className="-m-1 min-h-0 grow space-y-3 overflow-y-auto p-1 pb-3 outline-none">
        {children}
      </div>
      <div className={ACTIONS_ROW}>{actions}</div>
    </div>
  );
}
