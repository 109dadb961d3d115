import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const { packages } = JSON.parse(readFileSync("package-lock.json", "utf8"));

// An installed package has no lockfile, and it ships built against these versions.
test.each(["next", "react", "react-dom", "chdb"])("%s is pinned to the version that the app is built with", (name) => {
  expect(dependencies[name]).toBe(packages[`node_modules/${name}`].version);
});

test("the lockfile names no registry", () => {
  expect(Object.keys(packages).filter((name) => "resolved" in packages[name])).toEqual([]);
});
