import { useEffect, useEffectEvent } from "react";
import type { Steps } from "./use-steps";

/** Ctrl or Cmd with Z undoes, and with Shift+Z or Y redoes. A text box and a dialog keep these keys for themselves. */
export function useUndoKeys({ undo, redo }: Steps): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || !(event.target instanceof Element)) return;
    if (event.target.closest("dialog, [role=dialog], textarea, input:not([type=checkbox], [type=radio], [type=range])"))
      return;
    const key = event.key.toLowerCase();
    const act = key === "z" ? (event.shiftKey ? redo : undo) : key === "y" && event.ctrlKey && redo;
    if (!act) return;
    event.preventDefault();
    act();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKeyDown(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}
