import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const read = (path) => JSON.parse(readFileSync(path, "utf8"));
const { dependencies } = read("package.json");
const { packages } = read("package-lock.json");

// An installed package has no lockfile, and it ships built against these versions.
test.each(["next", "react", "react-dom", "chdb"])("%s is pinned to the version that the app is built with", (name) => {
  expect(dependencies[name]).toBe(packages[`node_modules/${name}`].version);
});

test.each(["package-lock.json", "bench/package-lock.json"])("%s names no registry", (path) => {
  expect(Object.entries(read(path).packages).filter(([, entry]) => "resolved" in entry)).toEqual([]);
});

test.each(["mongodb", "pg", "@types/pg", "ioredis"])("%s is installed only for the benchmark", (name) => {
  expect(read("bench/package-lock.json").packages).toHaveProperty([`node_modules/${name}`]);
  expect(packages).not.toHaveProperty([`node_modules/${name}`]);
});
