import { Refusal } from "@/lib/refusal";
import { processWide } from "../process-wide";

const state = processWide("gate", () => ({ stands: false }));

export function noteGateStands(): void {
  state.stands = true;
}

/** Every action and route calls this, so that the app serves no data if it is run around the gate, as by `next start`. */
export function requireGate(): void {
  if (!state.stands) throw new Refusal("Start Nearboard with `nearboard serve`, which checks who may use it.");
}
