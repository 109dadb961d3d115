import type { ReactNode } from "react";
import { FailureNotice } from "../ui/failure-notice";

export const ROW = "flex flex-wrap items-center gap-2 border-t border-line px-4 py-2.5";

export function TeamPanel({
  title,
  tools,
  error,
  children,
}: {
  title: string;
  tools: ReactNode;
  error: Error | null;
  children: ReactNode;
}): ReactNode {
  return (
    <section aria-label={title} className="panel">
      <div className="flex min-h-12 flex-wrap items-center gap-2 px-4 py-2">
        <h2 className="eyebrow grow">{title}</h2>
        {tools}
      </div>
      <FailureNotice error={error} className="m-4 mt-0" />
      {children}
    </section>
  );
}
