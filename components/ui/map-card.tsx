import { X } from "lucide-react";
import { type FocusEvent, type KeyboardEvent, type ReactNode, use, useEffect, useLayoutEffect, useRef } from "react";
import { createPortal } from "react-dom";
import { CardSlotContext } from "./use-card-slot";

interface MapCardProps {
  label: string;
  title: string;
  /** Buttons beside the title. */
  tools?: ReactNode;
  onClose(): void;
  children: ReactNode;
}

const FIELD = "input:not([type=checkbox], [type=radio], [type=range]), select, textarea";
/** A field that does not handle Escape itself. */
const PLAIN_BOX = `:is(${FIELD}):not([data-reverts], [role=combobox], [type=file])`;

/** React hears of a new value only if it is set past its own watch on the element. */
function typeInto(box: HTMLInputElement, text: string): void {
  Reflect.set(HTMLInputElement.prototype, "value", text, box);
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

/** A card in the place of the answer panel's body, or on a phone below the map. */
export function MapCard({ label, title, tools, onClose, children }: MapCardProps): ReactNode {
  const { element, hasCard, occupy } = use(CardSlotContext) ?? {};
  const body = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => occupy?.(), [occupy]);
  useEffect(() => {
    const active = document.activeElement;
    // Someone who clicks a row, or types in a cell, is still working in the grid.
    const staysInGrid = active?.closest("#grid") && (active.matches(FIELD) || !active.matches(":focus-visible"));
    if (hasCard && !staysInGrid && !body.current?.contains(active)) body.current?.focus({ preventScroll: true });
  }, [hasCard]);

  const onEntry = useRef("");
  function noteValue({ target }: FocusEvent): void {
    if (target instanceof HTMLInputElement) onEntry.current = target.value;
  }
  function takeEscape({ key, target, currentTarget }: KeyboardEvent): void {
    if (key !== "Escape" || !(target instanceof Element)) return;
    if (target instanceof HTMLInputElement && target.matches(PLAIN_BOX)) typeInto(target, onEntry.current);
    // A field, a dialog and a menu each have their own use for it.
    if (currentTarget.contains(target) && !target.closest(`${FIELD}, dialog`)) onClose();
  }

  const card = (
    <section
      aria-label={label}
      className="flex min-h-0 grow flex-col border-t border-line"
      onFocus={noteValue}
      onKeyDown={takeEscape}
    >
      <div className="flex items-center py-1.5 pr-2 pl-3">
        <h2 className="grow truncate text-sm font-semibold" title={title}>
          {title}
        </h2>
        {tools}
        <button type="button" className="icon-button" aria-label="Close" onClick={onClose}>
          <X />
        </button>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div ref={body} tabIndex={0} className="relative mb-3 space-y-2.5 overflow-y-auto px-3 outline-none">
        {children}
      </div>
    </section>
  );
  return element ? createPortal(card, element) : card;
}
