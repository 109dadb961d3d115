import fc from "fast-check";
import { expect, test } from "vitest";
import { createLabelSpace } from "./label-space";

test("a box gets its room exactly when no earlier one has any of it", () => {
  const [at, size] = [fc.integer({ min: -200, max: 200 }), fc.integer({ min: 1, max: 150 })];
  const boxes = fc.array(fc.record({ x: at, y: at, width: size, height: size }), { maxLength: 40, size: "max" });
  const isApart = (a, b) =>
    Math.abs(a.x - b.x) >= (a.width + b.width) / 2 || Math.abs(a.y - b.y) >= (a.height + b.height) / 2;
  fc.assert(
    fc.property(boxes, (all) => {
      const placed = all.slice(0, 2);
      const claim = createLabelSpace(placed);
      for (const box of all.slice(2)) {
        const isFree = placed.every((other) => isApart(box, other));
        expect(claim(box)).toBe(isFree);
        if (isFree) placed.push(box);
      }
    }),
    { seed: 1 },
  );
});
