import { createContext, useCallback, useEffect, useMemo, useRef, useState } from "react";

/** Where a screen shows its `MapCard`. */
export interface CardSlot {
  /** It outlasts a change of layout, and so a card keeps what was typed into it. */
  element: HTMLElement;
  hasCard: boolean;
  /** Returns the function that gives the slot up. */
  occupy(): () => void;
}

export const CardSlotContext = createContext<CardSlot | undefined>(undefined);

/** When the last card closes, the focus returns to what opened it. */
export function useCardSlot(): CardSlot {
  const [element] = useState(() => Object.assign(document.createElement("div"), { className: "contents" }));
  const [cards, setCards] = useState(0);
  const opener = useRef<HTMLElement>(undefined);
  const hasCard = cards > 0;

  const occupy = useCallback(() => {
    const active = document.activeElement;
    if (active instanceof HTMLElement && active !== document.body && !element.contains(active)) opener.current = active;
    setCards((count) => count + 1);
    return () => setCards((count) => count - 1);
  }, [element]);
  useEffect(() => {
    if (!hasCard && document.activeElement === document.body) opener.current?.focus({ preventScroll: true });
  }, [hasCard]);

  return useMemo(() => ({ element, hasCard, occupy }), [element, hasCard, occupy]);
}
