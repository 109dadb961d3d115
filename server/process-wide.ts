/** One value a process. Next can load a module twice, and the command line has its own copy. */
export function processWide<Value>(name: string, create: () => Value): Value {
  const holder = globalThis as Record<symbol, unknown>;
  const key = Symbol.for(`nearboard.${name}`);
  holder[key] ??= create();
  return holder[key] as Value;
}
