/** The parameters that the drag or the held key has changed so far. Undefined while nothing is held. */
let held: Set<string> | undefined;

if (typeof window !== "undefined") {
  const listen = (type: string, listener: (event: Event) => void): void => addEventListener(type, listener, true);
  for (const type of ["pointerdown", "keydown"])
    listen(type, (event) => {
      if (!(event instanceof KeyboardEvent && event.repeat)) held = new Set();
    });
  for (const type of ["pointerup", "pointercancel", "keyup", "popstate"])
    listen(type, () => {
      held = undefined;
    });
}

/**
 * The options with which a user's change of the address becomes a step that Back undoes:
 * `setUrl(values, takeStep(values))`. A whole drag of a slider, or a held key, is one step.
 */
export function takeStep(values: object): { history: "push" | "replace" } {
  const changed = Object.keys(values).join();
  const isRepeat = held?.has(changed);
  held?.add(changed);
  return { history: isRepeat ? "replace" : "push" };
}
