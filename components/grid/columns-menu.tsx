import { Popover } from "@base-ui/react/popover";
import { ArrowDown, ArrowUp, Columns3 } from "lucide-react";
import type { ReactNode } from "react";
import { type Columns, FROZEN } from "./use-columns";

const MOVES = [
  { by: -1, word: "earlier", Icon: ArrowUp },
  { by: 1, word: "later", Icon: ArrowDown },
];

export function ColumnsMenu({ columns: { table, all, shown, setShown, reset } }: { columns: Columns }): ReactNode {
  const movable = all.filter(({ id }) => !FROZEN.includes(id));
  const visible = movable.filter((column) => shown.includes(column));
  function swap(a: string, b: string | undefined): void {
    if (b !== undefined) table.setColumnOrder(movable.map(({ id }) => (id === a ? b : id === b ? a : id)));
  }
  return (
    <Popover.Root>
      <Popover.Trigger className="button h-7 px-2 text-xs">
        <Columns3 className="size-3.5" /> <span className="@max-3xl:sr-only">Columns</span>
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Positioner sideOffset={4} align="end" className="z-50">
          <Popover.Popup
            aria-label="Columns"
            className="panel flex max-h-[min(28rem,var(--available-height))] w-64 flex-col rounded-lg outline-none"
          >
            <ul className="overflow-y-auto p-1">
              {movable.map((column) => {
                const at = visible.indexOf(column);
                return (
                  <li key={column.id} className="flex h-7 items-center rounded pl-2 hover:bg-sunken">
                    <label className="flex h-full min-w-0 grow cursor-pointer items-center gap-2" title={column.hint}>
                      <input
                        type="checkbox"
                        checked={at >= 0}
                        onChange={({ target }) => setShown(column.id, target.checked)}
                      />
                      <span className="truncate">{column.label}</span>
                      {typeof column.sort === "object" && <span className="text-[11px] text-muted">file</span>}
                    </label>
                    {at >= 0 &&
                      MOVES.map(({ by, word, Icon }) => (
                        <button
                          key={word}
                          type="button"
                          className="icon-button size-6 aria-disabled:opacity-30"
                          aria-label={`Move ${column.label} ${word}`}
                          aria-disabled={!visible[at + by]}
                          onClick={() => swap(column.id, visible[at + by]?.id)}
                        >
                          <Icon className="size-3.5" />
                        </button>
                      ))}
                  </li>
                );
              })}
            </ul>
            <button type="button" className="link border-t border-line px-3 py-2 text-left text-xs" onClick={reset}>
              Reset the columns
            </button>
          </Popover.Popup>
        </Popover.Positioner>
      </Popover.Portal>
    </Popover.Root>
  );
}
