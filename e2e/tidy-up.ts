import { expect } from "@playwright/test";
import { test } from "./app";

/** The address of each plan and dataset that the app has. */
async function listRecords(app) {
  const read = async (path) => (await (await fetch(`${app.url}/api/v1/${path}`)).json())[path];
  return [
    ...(await read("plans")).map(({ id }) => `plans?id=${id}`),
    ...(await read("datasets")).map(({ kind, name }) => `datasets?${new URLSearchParams({ kind, name })}`),
  ];
}

/** All specs share one app. This deletes what a file's tests have added, so call it before any other hook. */
export function tidyUpAfterAll() {
  let before = [];
  test.beforeAll(async ({ app }) => {
    before = await listRecords(app);
  });
  test.afterAll(async ({ app }) => {
    for (const path of await listRecords(app)) {
      if (before.includes(path)) continue;
      const response = await fetch(`${app.url}/api/v1/${path}`, { method: "DELETE" });
      expect(response.ok, await response.text()).toBe(true);
    }
  });
}
