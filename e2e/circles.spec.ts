import { expect } from "@playwright/test";
import { answerRequest, bruteForce } from "../test-support/oracle";
import { toCsv } from "../test-support/synthetic-points";
import { city, expectAccessible, expectRanking, findPixel, rows, settled, test, typeValue } from "./app";
import { captureMap } from "./map-pixels";

const stores = city.places.map((place, index) => ({
  ...place,
  Tier: index % 4 ? "Core" : "Trial",
  Opens: index % 3 ? "09:00" : "07:30",
  "Radius (m)": index === 2 ? "150" : "",
}));
const abroad = { ...stores[1], id: "Paris", lat: 48.86, lon: 2.35 };
const is = (column, value, radiusM) => ({ column, operator: "=", value, radiusM });

test("a planner narrows the places, gives them radii, weighs closeness, and presents a plan", async ({ page, app }) => {
  await app.command("import", "places", app.file("stores.csv", toCsv([...stores, abroad])), "--name", "stores");
  const world = { billboards: city.billboards, places: [...stores, abroad] };
  const request = { brands: [], exclusions: [], radiusM: 1000 };
  const button = (name) => page.getByRole("button", { name, exact: true });
  const panel = page.getByRole("region", { name: "Answer" });
  async function expectOracle(changes = {}) {
    const expected = answerRequest(world, Object.assign(request, changes));
    await expect(panel.getByRole("heading").first()).toContainText(
      new RegExp(`^${expected.matches.length} billboards`),
    );
    await expect(panel).toContainText(`${expected.covered.size} of ${expected.places.length} places covered`);
    await expectRanking(page, expected.matches);
    await settled(page);
    return expected;
  }
  async function addRule(column, value, radius) {
    await button("Add a rule").press("Enter");
    await page.getByLabel("Rule's column").selectOption(column);
    await page.getByLabel("Rule's value").fill(value);
    await typeValue(page, "Rule's radius", radius);
    await expect(button("Add a rule")).toBeFocused();
  }

  await page.goto(`/?billboards=boards&places=stores&hide=others,ranks&map=14/${stores[2].lat}/${stores[2].lon}`);
  await expectOracle();
  await button("Filter places").click();
  await button("Where the billboards are").click();
  world.places = stores;
  await expectOracle();
  await page.getByLabel("Filter places by").selectOption("Opens");
  await expect(page.getByRole("checkbox", { name: "07:30 6" })).toBeVisible();
  let release;
  const gate = new Promise((resolve) => {
    release = resolve;
  });
  await page.route("**/places/values", (route) => gate.then(() => route.continue()));
  await page.getByLabel("Filter places by").selectOption("Tier");
  await expect(page.getByRole("list", { name: "Values" })).toHaveText("Counting…");
  release();
  await page.getByRole("checkbox", { name: "Core 12" }).check();
  await expectOracle({ placeFilters: [is("Tier", "Core")] });
  await expect(panel).toContainText("stores in the chosen area where Tier is Core");

  await button("Vary by place").click();
  await addRule("category", "café", "0,4");
  await addRule("Opens", "07:30", "2 km");
  const [cafes, early] = [is("category", "Café", 400), is("Opens", "07:30", 2000)];
  await expectOracle({ radiusRules: [cafes, early] });
  await button("Move Opens: 07:30 up").click();
  await expectOracle({ radiusRules: [early, cafes] });
  await typeValue(page, "Radius for Category: café", "250");
  await page.getByLabel("Radius column").selectOption("Radius (m)");
  await expectOracle({ radiusRules: [early, { ...cafes, radiusM: 250 }], radiusColumn: "Radius (m)" });
  await expectAccessible(page);

  const asked = [];
  page.on("request", (sent) => /\/api\/(totals|map|places)/.test(sent.url()) && asked.push(sent.url()));
  await page.getByRole("slider", { name: "Closeness" }).press("End");
  await expectOracle({ closenessWeight: 1 });
  expect(asked).toEqual([]);
  await page.mouse.click(...(await findPixel(page, stores[2])));
  await expect(page.getByRole("region", { name: "Selected place" })).toContainText("Search radius150 m");
  await rows(page).first().click();
  await expect(page.getByRole("img", { name: /from closeness/ })).toBeVisible();
  await button("Close").click();

  await page.getByRole("combobox", { name: "Places", exact: true }).selectOption("shops");
  await expect(panel).toContainText("of 16 places covered");
  await page.goBack();
  await expectOracle();
  await page.request.patch("/api/v1/datasets", { data: { kind: "places", name: "stores", newName: "branches" } });
  await page.goto(`${page.url()}&theme=dark`);
  const { covered } = await expectOracle();
  await expectAccessible(page);

  const search = page.url();
  await page.getByRole("link", { name: "Present" }).click();
  const claim = "of 12 chosen locations have a billboard within their own radius";
  await expect(page.getByRole("heading")).toHaveText(`${covered.size} ${claim}`);
  await button("Make a client link").click();
  await button("Make the link").click();
  await page.goto(await page.getByRole("textbox", { name: "Client link" }).inputValue());
  await expect(page.getByRole("heading")).toHaveText(`${covered.size} ${claim}`);

  await page.goto(`${search}&view=Plan&budget=1000`);
  await button("Save").click();
  await page.getByRole("dialog").getByRole("button", { name: "Save" }).click();
  await page.waitForURL(/revision=1/);
  await page.reload();
  await expect(button("Saved")).toBeVisible();
  await page.getByRole("link", { name: "Present" }).click();
  await expect(page.getByRole("heading")).toContainText(claim);
});

test("a rule's radius draws the very map that the slider's does", async ({ page }) => {
  const [{ lat, lon }] = bruteForce(city.billboards, city.places, { radiusM: 400 }).matches;
  const draw = async (radii) => {
    await page.goto(`/?billboards=boards&places=shops&closeness=1&map=14/${lat}/${lon}&site=${lat},${lon}&${radii}`);
    await expect(page.getByText(/^Matches: \d+ on the map/)).toBeVisible();
    await expect(page.getByRole("region", { name: "Selected billboard" })).toBeVisible();
    await settled(page);
  };
  await draw("radius=400m");
  const bySlider = await captureMap(page);
  await draw("radius=3km&radius-for=category=Gym:400m&radius-for=category!=Gym:400m");
  expect((await captureMap(page)).equals(bySlider)).toBe(true);
});
