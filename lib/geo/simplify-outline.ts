export type Pixel = [x: number, y: number];

const TOLERANCE_PIXELS = 1;

/** A drawn line with at most `most` corners: Douglas–Peucker, adding the farthest point first. */
export function simplifyOutline(line: Pixel[], most: number): Pixel[] {
  const findFarthest = (from: number, to: number): Record<"from" | "to" | "at" | "gap", number> => {
    let [at, gap] = [from, 0];
    for (let index = from + 1; index < to; index++) {
      const own = measureGap(line[index] as Pixel, line[from] as Pixel, line[to] as Pixel);
      if (own > gap) [at, gap] = [index, own];
    }
    return { from, to, at, gap };
  };
  const kept = new Set([0, line.length - 1]);
  const runs = [findFarthest(0, line.length - 1)];
  while (kept.size < most) {
    const worst = runs.sort((a, b) => a.gap - b.gap).pop();
    if (!worst || worst.gap <= TOLERANCE_PIXELS) break;
    kept.add(worst.at);
    runs.push(findFarthest(worst.from, worst.at), findFarthest(worst.at, worst.to));
  }
  return line.filter((_, index) => kept.has(index));
}

/** From a point to a segment. */
function measureGap([x, y]: Pixel, [fromX, fromY]: Pixel, [toX, toY]: Pixel): number {
  const [across, down] = [toX - fromX, toY - fromY];
  const along = ((x - fromX) * across + (y - fromY) * down) / (across ** 2 + down ** 2 || 1);
  const share = Math.max(0, Math.min(1, along));
  return Math.hypot(x - fromX - share * across, y - fromY - share * down);
}
