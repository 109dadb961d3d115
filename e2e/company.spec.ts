import { readFileSync } from "node:fs";
import { test as base, expect } from "@playwright/test";
import { startIdentityProvider } from "../test-support/identity-provider";
import { choosePublicUrl, startNginx } from "../test-support/nginx";
import { bruteForce } from "../test-support/oracle";
import { answered, CITY_URL, city, expectAccessible, launch, settled, typeValue } from "./app";

// All of this goes through nginx with HTTPS, and signs in at a real OpenID Connect provider.

const test = base.extend({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, provide) => {
      const [provider, url] = [await startIdentityProvider(), await choosePublicUrl()];
      provider.register(url);
      const app = await launch({ ...provider.settings, NEARBOARD_PUBLIC_URL: url });
      const stopNginx = await startNginx(url, app.url);
      await provide({ app, url });
      await stopNginx();
      await app.close();
      provider.close();
    },
    { scope: "worker", timeout: 300_000 },
  ],
  /** Opens an address in a browser of its own, and signs in if given an account. */
  open: async ({ browser, site }, provide) => {
    const [contexts, faults] = [[], []];
    await provide(async (address, account) => {
      const context = await browser.newContext({ baseURL: site.url, ignoreHTTPSErrors: true, reducedMotion: "reduce" });
      contexts.push(context);
      const page = await context.newPage();
      page.on("pageerror", (error) => faults.push(error.message));
      await page.goto(address);
      if (account) await signIn(page, account);
      return page;
    });
    for (const context of contexts) await context.close();
    expect(faults).toEqual([]);
  },
});

const button = (scope, name) => scope.getByRole("button", { name, exact: true });

async function signIn(page, account, link = "Sign in with your work account") {
  await page.getByRole("link", { name: link }).click();
  await page.getByLabel("Account").fill(account);
  await button(page, "Continue").click();
}

async function makeLink(page) {
  await button(page, "Make a client link").click();
  await button(page, "Make the link").click();
  const link = await page.getByRole("textbox", { name: "Client link" }).inputValue();
  await page.keyboard.press("Escape");
  return link;
}

test("an admin signs in, ranks, uploads and shares, and the log says so", async ({ open, site }) => {
  const page = await open(`${CITY_URL}&radius=730m`, "outsider@example.org");
  await expect(page.getByText("not among those that may use Nearboard")).toBeVisible();
  await expectAccessible(page);
  await signIn(page, "admin@example.com", "Use another account");
  const { matches } = bruteForce(city.billboards, city.places, { radiusM: 730 });
  await expect(page.getByRole("heading", { name: `${matches.length} billboards within 730 m` })).toBeVisible();
  expect(await page.context().cookies(site.url)).toMatchObject([{ name: "nearboard", secure: true, httpOnly: true }]);

  await page.getByRole("link", { name: "Present" }).click();
  const link = await makeLink(page);
  const headline = await page.getByRole("heading", { level: 1 }).textContent();
  expect(link).toContain(`${site.url}/link/`);
  await expect((await open(link)).getByRole("heading")).toHaveText(headline);

  // Past nginx's default limits on an address and on a body.
  await page.goto(`/datasets?ban=${"x".repeat(100_000)}`);
  const rows = Array.from({ length: 60_000 }, (_, index) => `s${index},${40.5 + index / 2e5},-74.00001,Acme`);
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page
      .getByRole("button", { name: /^Import/ })
      .first()
      .click(),
  ]);
  await chooser.setFiles(site.app.file("many shops.csv", ["id,lat,lon,brand", ...rows].join("\n")));
  await page
    .getByRole("dialog")
    .getByRole("button", { name: /^Import/ })
    .click();
  await button(page, "Done").click();
  const dataset = page.getByRole("listitem").filter({ hasText: "many shops.csv" }).filter({ hasText: "CSV" }).first();
  await expect(dataset).toContainText(/60,000 places.*by admin@example\.com/);
  const [file] = await Promise.all([page.waitForEvent("download"), dataset.getByRole("link", { name: "CSV" }).click()]);
  expect(
    readFileSync(await file.path(), "utf8")
      .trim()
      .split("\n"),
  ).toHaveLength(60_001);

  await page.goto("/team");
  const log = page.getByRole("region", { name: "Audit log" });
  await expect(log.getByRole("listitem")).toContainText([
    /admin@example\.com.*Downloaded “many shops\.csv”/,
    /admin@example\.com.*Imported the places “many shops”/,
    /admin@example\.com.*Made the client link/,
    /admin@example\.com.*Signed in/,
    /The command line.*Imported the places “shops”/,
  ]);
  await button(log, "Downloads").click();
  await expect(log.getByRole("listitem")).toHaveCount(1);

  await button(page, "Make a token").click();
  await page.getByLabel("Name").fill("Reports");
  await button(page, "Make the token").click();
  const headers = { authorization: `Bearer ${await page.getByRole("textbox", { name: "Token" }).inputValue()}` };
  const readStatus = async () => (await fetch(`${site.app.url}/api/v1/datasets`, { headers })).status;
  await button(page, "Done").click();
  expect(await readStatus()).toBe(200);
  await expectAccessible(page);
  await button(page, "Revoke").click();
  await button(page.getByRole("dialog"), "Revoke").click();
  await expect(page.getByText("None. Give each script")).toBeVisible();
  expect(await readStatus()).toBe(401);
});

test("a presenter shows coverage and a plan with no rate, until an admin makes them a planner", async ({ open }) => {
  const admin = await open(`${CITY_URL}&radius=1km&view=Plan&budget=20000`, "admin@example.com");
  await button(admin, "Save").click();
  await admin.getByRole("dialog").getByLabel("Name").fill("Spring");
  await button(admin.getByRole("dialog"), "Save").click();
  await expect(admin).toHaveURL(/revision=1/);
  const planAddress = admin.url();
  await admin.getByRole("link", { name: "Team" }).click();

  const page = await open(`${CITY_URL}&radius=1km&where=cost<=3000`, "sales@example.com");
  await expect(page.getByText("could reveal rates")).toBeVisible();
  const refused = [];
  page.on("response", (response) => response.status() === 403 && refused.push(response.url()));
  await page.getByRole("button", { name: /Remove Cost ≤ 3000/ }).click();
  await typeValue(page, "Radius value", "120 m");
  const { covered } = bruteForce(city.billboards, city.places, { radiusM: 120 });
  const claim = new RegExp(`${covered.size} of ${city.places.length} .* within 120 m`);
  await expect(page.getByRole("heading", { name: claim })).toBeVisible();
  await expect(page.getByRole("navigation").getByRole("link")).toHaveText(["Search", "Plans"]);
  await expectAccessible(page);
  await page.getByRole("link", { name: "Present" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(claim);
  await makeLink(page);

  // A brief is no plan's coverage, and a saved plan's address shows that very plan.
  await page.goto(`${CITY_URL}&radius=1km&view=Plan&budget=20000`);
  await expect(page.getByText("a plan that has not been saved")).toBeVisible();
  expect(page.url()).not.toContain("20000");
  await page.goto(planAddress);
  await expect(page).toHaveURL(/\/present\?plan=[\w-]+&revision=1$/);
  await button(page, "Leave the presentation").click();
  await expect(page.getByRole("region", { name: "Client links" })).toContainText("by sales@example.com");
  await expect(page.getByRole("region", { name: "Saved plans" })).toContainText(/Spring.*by admin@example\.com/);
  await expect(page.locator("main")).not.toContainText("$");
  await page.getByRole("link", { name: "Present Spring" }).click();
  await button(page, "Make a client link").click();
  await expect(page.getByLabel("Show vendors")).toBeVisible();
  await expect(page.getByLabel("Show client prices")).toBeHidden();
  await settled(page);
  expect(refused).toEqual([]);

  await button(admin, "Add a person").click();
  await admin.getByLabel("Work email").fill("Sales@example.com");
  await button(admin, "Add").click();
  await expect(admin.getByText("is already in the list")).toBeVisible();
  await admin.keyboard.press("Escape");
  await admin.getByLabel("Role of sales@example.com").selectOption("Planner");
  await expect(admin.getByText("Made sales@example.com a planner")).toBeVisible();
  await page.goto(CITY_URL);
  await answered(page);
  await expect(page.getByRole("grid", { name: "Ranked billboards" })).toContainText("$");

  await button(
    admin.getByRole("listitem").filter({ has: admin.getByLabel("Role of sales@example.com") }),
    "End sessions",
  ).click();
  await button(admin, "End them").click();
  await expect(page.getByText("You are signed out.").first()).toBeVisible();
});
