import { processWide } from "./process-wide";

const state = processWide("log", () => ({ isOn: false }));

export function startLogging(): void {
  state.isOn = true;
}

/** One line of JSON on standard error. Callers pass no URL query, body or SQL, which can hold rates and secrets. */
export function log(event: string, fields: Record<string, string | number | boolean | undefined>): void {
  if (state.isOn) console.error(JSON.stringify({ time: new Date().toISOString(), event, ...fields }));
}
