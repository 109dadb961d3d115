import { expect } from "@playwright/test";
import { answered, expectAccessible, rows, test } from "./app";
import { tidyUpAfterAll } from "./tidy-up";

// Synthetic.
const POSTERS = `id,lat,lon,Cost,Lit,Inspected
p1,40.701,-73.901,$100,Yes,3/1/2027
p2,40.702,-73.901,$200,No,3/28/2027`;
const MURALS = `id,lat,lon,Cost,Lights
w1,40.701,-73.902,300,Yes
w2,40.702,-73.902,400,No`;

tidyUpAfterAll();

test("a planner searches two vendors' grids as one", async ({ page, app }) => {
  await app.command("import", "billboards", app.file("posters.csv", POSTERS), "--name", "posters");
  await app.command("import", "billboards", app.file("murals.csv", MURALS), "--name", "murals");
  await app.command("import", "places", app.file("corner.csv", "id,lat,lon\nshop,40.70,-73.90"), "--name", "corner");
  const panel = page.getByRole("region", { name: "Answer" });
  async function expectMatches(...ids) {
    await expect(panel.getByRole("heading").first()).toContainText(`${ids.length} billboard`);
    await expect(rows(page)).toHaveText(ids.map((id) => new RegExp(id)));
    await answered(page);
  }

  await page.setViewportSize({ width: 1280, height: 800 });
  await page.goto("/?billboards=posters&billboards=murals&places=corner");
  await expect(panel).toContainText('"murals" is priced in an unstated currency');
  await page.getByRole("button", { name: "Take USD for murals" }).click();
  await expectMatches("p1", "p2", "w1", "w2");
  await expect(panel).toContainText('All of the places in "corner" have coordinates rounded');

  await page.getByLabel("Filter by").selectOption("Lit");
  await page.getByRole("checkbox", { name: "Yes" }).check();
  await expectMatches("p1", "w1", "w2");
  await expect(page.getByRole("group", { name: "Lit in murals" })).toContainText("leaves it alone");
  await expectAccessible(page);
  await page.getByLabel("Treat as Lit").selectOption("Lights");
  await expectMatches("p1", "w1");
  await expect(page.getByRole("checkbox", { name: "Yes 2" })).toBeChecked();

  await page.getByLabel("Filter by").selectOption("Inspected");
  await page.getByLabel("Until").fill("2027-03-15");
  await page.getByRole("button", { name: "Leave it out" }).click();
  await expectMatches("p1");
});
