import fc from "fast-check";
import { expect, test } from "vitest";
import { isNamed, negotiatedPrice } from "@/lib/billboard-choice";
import { indexChoices, mark, setPrices, settleChoices } from "./choices";
import { findPrices, parsePercent } from "./reprice";
import { applyStep, detectMove, makeStep, mapStepIds, reverseStep } from "./steps";
import { titleBillboard } from "./title-billboard";

const DATASETS = ["a", "b"];
const BILLBOARDS = DATASETS.flatMap((dataset) => ["1", "2", "x/3"].map((id) => ({ dataset, id })));
const NONE = { pin: [], ban: [], approve: [], price: [] };
const name = fc.constantFrom(...BILLBOARDS.flatMap(({ dataset, id }) => [id, `${dataset}/${id}`]));
const names = fc.array(name, { maxLength: 3 });
const has = (list, billboard) => list.some((each) => isNamed(billboard, each));
const check = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 400 });

test("a mark changes just the billboards named, and none is ever both banned and wanted", () => {
  check(fc.array(fc.tuple(fc.constantFrom("pin", "ban", "approve"), names, fc.boolean())), (actions) => {
    let choices = NONE;
    for (const [kind, given, isOn] of actions) {
      const next = mark(choices, kind, given, isOn, DATASETS);
      for (const billboard of BILLBOARDS) {
        const read = (from) =>
          Object.fromEntries(["pin", "ban", "approve"].map((list) => [list, has(from[list], billboard)]));
        const lifted = isOn && (kind === "ban" ? { pin: false, approve: false } : { ban: false });
        expect(read(next)).toEqual({ ...read(choices), ...(has(given, billboard) && { ...lifted, [kind]: isOn }) });
        expect(indexChoices(next).has(kind, billboard)).toBe(read(next)[kind]);
      }
      choices = next;
    }
  });
});

test("in an address, a ban overrules a pin of the same billboard and no other", () => {
  check(names, names, (pin, ban) => {
    const settled = settleChoices({ pin, ban, approve: [] }, DATASETS);
    for (const each of BILLBOARDS) expect(has(settled.pin, each)).toBe(has(pin, each) && !has(ban, each));
  });
});

test("a price goes back to the list even if a bare id gave it, and other datasets keep theirs", () => {
  const prices = setPrices(
    [{ id: "1", price: 5 }],
    new Map([
      ["a/1", null],
      ["a/2", 0],
    ]),
    DATASETS,
  );
  expect(BILLBOARDS.map((each) => negotiatedPrice(prices, each))).toEqual([
    undefined,
    0,
    undefined,
    5,
    undefined,
    undefined,
  ]);
});

test("a percentage is of the list price, and says what it skips", () => {
  const rows = [
    ["1", 99.99],
    ["2", null],
    ["3", 10],
    ["3", 20],
    ["4", 8],
    ["4", 8],
  ].map(([id, cost]) => ({ dataset: "a", id, cost }));
  expect(findPrices(rows, { percent: -15 })).toEqual({
    prices: new Map([
      ["a/1", 84.99],
      ["a/4", 6.8],
    ]),
    note: "Skipped 1 billboard with no list price, and 2 that share an id but not a price",
  });
  expect(["−15 %", "+2,5", "-101", "", "1e3"].map(parsePercent)).toEqual([-15, 2.5, undefined, undefined, undefined]);
});

test("undo restores what its step changed, in its order, and leaves later changes alone", () => {
  const before = { ...NONE, pin: ["a/1", "a/2"], price: [{ id: "a/1", price: 1 }], budget: 5 };
  const step = makeStep("", before, { pin: ["a/2"], ban: ["a/1"], approve: [], price: [{ id: "a/1", price: 2 }] });
  const after = { ...before, ...step.after };
  expect({ ...after, ...applyStep(after, reverseStep(step)) }).toEqual(before);

  const later = { ...after, pin: ["a/2", "b/2"], ban: ["a/1", "b/1"], price: [{ id: "a/1", price: 3 }], budget: 9 };
  expect({ ...later, ...applyStep(later, reverseStep(step)) }).toEqual({
    ...later,
    pin: ["a/2", "b/2", "a/1"],
    ban: ["b/1"],
  });
  expect(makeStep("", before, { pin: ["a/1", "a/2"] })).toBeUndefined();
});

test("Back and Forward move through the steps, which follow a rename", () => {
  const step = makeStep("", NONE, { pin: ["a/1"] });
  const pinned = { ...NONE, pin: ["a/1"] };
  expect([detectMove(NONE, step), detectMove(pinned, step)]).toEqual([-1, 0]);
  expect([detectMove(pinned, undefined, step), detectMove(NONE, undefined, step)]).toEqual([1, 0]);
  const renamed = mapStepIds(step, (id) => id.replace("a/", "c/"));
  expect(applyStep({ pin: ["c/1"] }, reverseStep(renamed))).toEqual({ pin: [] });
});

test("a line number is not passed off as a title", () => {
  const title = (id, fieldHeaders) => titleBillboard({ name: "", id }, { fieldHeaders });
  expect([title("12", {}), title("line 12", { id: "Id" })]).toEqual(Array(2).fill("Unnamed, line 12 of its file"));
  expect([title("12", { id: "Id" }), title("12", undefined)]).toEqual(["12", "12"]);
});
