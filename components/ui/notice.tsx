import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

export function Notice({ children, className = "" }: { children: ReactNode; className?: string }): ReactNode {
  return (
    <div role="alert" className={`flex gap-2 rounded-lg bg-warn-wash p-2.5 text-warn ${className}`}>
      <TriangleAlert className="mt-0.5" />
      <div className="min-w-0 space-y-1.5 break-words">{children}</div>
    </div>
  );
}
