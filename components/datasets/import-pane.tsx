import { type ReactNode, useEffect, useRef } from "react";

interface ImportPaneProps {
  /** The buttons, which stay in view below what scrolls. */
  actions: ReactNode;
  children: ReactNode;
}

/** One step of an import. If the step before it took the focus away with its buttons, this one gets it. */
export function ImportPane({ actions, children }: ImportPaneProps): ReactNode {
  const body = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (document.activeElement?.matches("body, dialog, :disabled")) body.current?.focus();
  }, []);
  return (
    <div className="flex min-h-0 min-w-0 grow flex-col gap-3">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div ref={body} tabIndex={0} className="-m-1 min-h-0 grow space-y-3 overflow-y-auto p-1 outline-none">
        {children}
      </div>
      <div className="flex flex-wrap items-center justify-end gap-2">{actions}</div>
    </div>
  );
}
