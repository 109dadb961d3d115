import { expect, test } from "vitest";
import { changeOptions } from "./change-options";

const asSent = (options) => JSON.parse(JSON.stringify(options));

test("a period is forgotten with its column, even a remembered one", () => {
  const remembered = { map: { cost: "Net", id: "Face" }, costPeriod: "week", reachPeriod: "day" };
  expect(asSent(changeOptions({}, { map: { cost: "Gross" } }, remembered))).toEqual({
    map: { cost: "Gross", id: "Face" },
    reachPeriod: "day",
    fresh: true,
  });
});

test("an answer keeps the period that comes with it, and only a position replaces a position", () => {
  const options = { map: { lat: "Y", lon: "X" } };
  expect(asSent(changeOptions(options, { map: { cost: "Net" }, costPeriod: "month" }, undefined))).toEqual({
    map: { lat: "Y", lon: "X", cost: "Net" },
    costPeriod: "month",
  });
  expect(asSent(changeOptions(options, { map: { point: "Link" } }, undefined))).toEqual({ map: { point: "Link" } });
});

test("a column has one role, and other changes leave the memory to the server", () => {
  const options = { map: { reach: "Total" }, reachPeriod: "day" };
  expect(asSent(changeOptions(options, { map: { cost: "Total" } }, { vendor: "Acme" }))).toEqual({
    map: { cost: "Total" },
  });
});
