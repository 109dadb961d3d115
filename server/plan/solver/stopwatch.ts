/** On a busy machine a plan may take this many times as long, so that it is as good. */
export const PATIENCE = 6;

/** Returns a reader of the seconds since, less those in which other programs had the processor. */
export function startStopwatch(): () => number {
  const [began, usage] = [performance.now(), process.cpuUsage()];
  return () => {
    const passed = (performance.now() - began) / 1000;
    return Math.max(passed / PATIENCE, Math.min(passed, process.cpuUsage(usage).user / 1e6));
  };
}
