/** An import and a filter both convert through this, so that a bound keeps the rows at its very end. */
export function scaleAmount(value: number, factor: number): number {
  return factor === 1 ? value : Number((value * factor).toPrecision(14));
}
