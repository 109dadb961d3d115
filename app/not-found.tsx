import type { ReactNode } from "react";
import { ProblemCard } from "@/components/ui/problem-card";

export default function NotFoundPage(): ReactNode {
  return (
    <main className="grid h-dvh place-items-center p-4">
      <ProblemCard level={1} title="There is no such page" detail="The address may be mistyped or cut short.">
        <a href="/" className="button button-primary">
          Go to the search
        </a>
      </ProblemCard>
    </main>
  );
}
