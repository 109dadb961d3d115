import type { ReactNode } from "react";

interface ProblemCardProps {
  /** Of its heading: 1 where the card is all that the page holds. */
  level: 1 | 2;
  title: string;
  detail: string;
  /** Buttons or links for what to do next. */
  children?: ReactNode;
}

export function ProblemCard({ level, title, detail, children }: ProblemCardProps): ReactNode {
  const Heading = `h${level}` as const;
  return (
    <div role="alert" className="panel grid w-80 max-w-full justify-items-center gap-2 p-6 text-center">
      <span className="size-8 bg-[url(/icon.svg)] bg-contain" />
      <Heading className="text-lg font-semibold tracking-tight">{title}</Heading>
      <p className="text-muted">{detail}</p>
      <div className="mt-2 flex flex-wrap justify-center gap-2 empty:hidden">{children}</div>
    </div>
  );
}
