import { ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { formatCount } from "@/lib/format";
import { PAGE_SIZE } from "@/lib/search-request";
import { TypedValue } from "../ui/typed-value";

function Pager({ page, pages, onChange }: { page: number; pages: number; onChange(page: number): void }): ReactNode {
  const goTo = (text: string): boolean => {
    const wanted = Number(text.replaceAll(",", ""));
    const exists = Number.isInteger(wanted) && wanted >= 1 && wanted <= pages;
    if (exists) onChange(wanted);
    return exists;
  };
  return (
    <nav
      aria-label="Pages"
      className="sticky bottom-0 flex flex-wrap items-center justify-center gap-2 border-t border-line bg-panel px-4 py-2 text-xs text-muted"
    >
      <button
        type="button"
        className="icon-button"
        aria-label="Previous page"
        disabled={page <= 1}
        onClick={() => onChange(Math.min(page - 1, pages))}
      >
        <ChevronLeft />
      </button>
      Page
      <TypedValue
        label="Page"
        text={String(page)}
        onCommit={goTo}
        hint={`Type a page from 1 to ${formatCount(pages)}.`}
        className="w-14 text-center text-ink"
      />
      of {formatCount(pages)}
      <button
        type="button"
        className="icon-button"
        aria-label="Next page"
        disabled={page >= pages}
        onClick={() => onChange(page + 1)}
      >
        <ChevronRight />
      </button>
    </nav>
  );
}

/** The page of a list, which starts again when `subject` changes, and its pager for a given number of rows. */
export function usePaging(subject: string): { page: number; pager(rows: number): ReactNode } {
  const [turned, turn] = useState({ subject, page: 1 });
  const page = turned.subject === subject ? turned.page : 1;
  return {
    page,
    pager: (rows) =>
      rows > PAGE_SIZE && (
        <Pager page={page} pages={Math.ceil(rows / PAGE_SIZE)} onChange={(next) => turn({ subject, page: next })} />
      ),
  };
}
