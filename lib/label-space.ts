/** In pixels, about its centre. */
export type Box = Record<"x" | "y" | "width" | "height", number>;

const SQUARE_PIXELS = 64;

/** Returns a function that takes a box's room and says true, unless an earlier box or one of `taken` has some of it. */
export function createLabelSpace(taken: Box[] = []): (box: Box) => boolean {
  const squares = new Map<string, Box[]>();
  const add = (box: Box): void => {
    for (const square of listSquares(box)) squares.set(square, [...(squares.get(square) ?? []), box]);
  };
  for (const box of taken) add(box);
  return (box) => {
    const isFree = !listSquares(box).some((square) => squares.get(square)?.some((other) => overlaps(box, other)));
    if (isFree) add(box);
    return isFree;
  };
}

const overlaps = (a: Box, b: Box): boolean =>
  2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.height + b.height;

function listSquares({ x, y, width, height }: Box): string[] {
  const span = (centre: number, size: number): number[] => {
    const first = Math.floor((centre - size / 2) / SQUARE_PIXELS);
    return Array.from({ length: Math.floor((centre + size / 2) / SQUARE_PIXELS) - first + 1 }, (_, at) => first + at);
  };
  return span(x, width).flatMap((column) => span(y, height).map((row) => `${column} ${row}`));
}
