import { useEffect } from "react";

/**
 * Whenever its router finishes a render, Next writes that render's address back, marked `__NA`. On a busy page this
 * can be older than the one in the bar, and a change made just then would build on it and lose the one between.
 * The router never navigates within these screens, so it may store its state but not change their query.
 */
export function useAddressGuard(): void {
  useEffect(() => {
    const { replaceState } = history;
    history.replaceState = (state, unused, url) => {
      const isEcho = state?.__NA && new URL(url ?? "", location.href).pathname === location.pathname;
      replaceState.call(history, state, unused, isEcho ? location.href : url);
    };
    return () => {
      history.replaceState = replaceState;
    };
  }, []);
}
