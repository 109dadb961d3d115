/** Like `Promise.all`, but the first failure aborts the rest of the work. */
export async function allOrNone<const Tasks extends readonly unknown[]>(
  caller: AbortSignal | undefined,
  start: (signal: AbortSignal) => Tasks,
): Promise<{ -readonly [Index in keyof Tasks]: Awaited<Tasks[Index]> }> {
  const failure = new AbortController();
  try {
    return await Promise.all(start(caller ? AbortSignal.any([caller, failure.signal]) : failure.signal));
  } catch (error) {
    failure.abort();
    throw error;
  }
}
