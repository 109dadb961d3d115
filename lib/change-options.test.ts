import { expect, test } from "vitest";
import { changeOptions, shareColumn } from "./change-options";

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

test("the id shares its column with a name, but not with an amount, and other texts share none", () => {
  const getColumn = (role) => ({ id: "Face", market: "City" })[role] ?? "";
  const map = shareColumn("name", "Face", getColumn);
  expect(asSent(changeOptions({}, { map }, { map: { id: "Face" } }))).toEqual({ map: { id: "Face", name: "Face" } });
  expect(shareColumn("id", "City", getColumn)).toEqual({ id: "City", market: "City" });
  expect(shareColumn("cost", "Face", getColumn)).toEqual({ cost: "Face" });
  expect(shareColumn("name", "City", getColumn)).toEqual({ name: "City" });
  expect(shareColumn("id", "", getColumn)).toEqual({ id: "" });
});

test("a column has one role, and other changes leave the memory to the server", () => {
  const options = { map: { reach: "Total" }, reachPeriod: "day" };
  expect(asSent(changeOptions(options, { map: { cost: "Total" } }, { vendor: "Acme" }))).toEqual({
    map: { cost: "Total" },
  });
});
