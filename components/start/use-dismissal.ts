import { useState } from "react";

const KEY = "nearboard.dismissed.";

/** Whether this browser has closed that note before. One that refuses storage forgets it with the page. */
export function useDismissal(note: string): [isDismissed: boolean, dismiss: () => void] {
  const [isDismissed, setIsDismissed] = useState(() => {
    try {
      return localStorage.getItem(KEY + note) !== null;
    } catch {
      return false;
    }
  });
  function dismiss(): void {
    setIsDismissed(true);
    try {
      localStorage.setItem(KEY + note, "");
    } catch {
      // It stays closed until the next visit.
    }
  }
  return [isDismissed, dismiss];
}
