import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { startApp } from "../test-support/command";
import { readSheets } from "../test-support/workbooks";
import { test, typeValue } from "./app";

const EXAMPLES = ["kiosks", "walls", "shops"].map((name) => `docs/examples/${name}.csv`);
const button = (scope, name) => scope.getByRole("button", { name, exact: true });

async function addRule(page, link, fields) {
  await button(page, link).click();
  const form = page.locator("form").filter({ has: page.getByLabel("Rule's column") });
  await form.getByLabel("Rule's column").selectOption(fields.column);
  await form.getByLabel("Rule's value").fill(fields.value);
  if (fields.share) await form.getByLabel("Rule's share or amount").fill(fields.share);
  await button(form, "Add the rule").click();
}

async function download(page, control) {
  const [file] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return readFileSync(await file.path());
}

// The labels and figures are those of docs/walkthrough.md, on a first run.
test("the manual's walk-through leads from its example files to an approved plan", async ({ browser, page }) => {
  const folder = mkdtempSync(join(tmpdir(), "nearboard-e2e-"));
  const app = await startApp({ NEARBOARD_DATA: folder, CLICKHOUSE_URL: "", CLICKHOUSE_CLUSTER: "" });
  const client = await browser.newPage();
  const [dialog, answer] = [page.getByRole("dialog"), page.getByRole("region", { name: "Answer" })];
  const review = page.getByRole("region", { name: /^Review through/ });
  try {
    await page.goto(app.url);
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Choose files").click()]);
    await chooser.setFiles(EXAMPLES);
    await expect(dialog.getByRole("list", { name: "Files" }).getByRole("button")).toContainText(Array(3).fill("Ready"));
    await button(dialog, "Import all").click();
    await button(dialog, "Done").click();
    await expect(answer).toContainText(/18 billboards.*6 of 6 places covered/);

    await button(page, "Plan").click();
    await typeValue(page, "Budget", "12k");
    await typeValue(page, "Weeks", "8");
    await page.getByLabel("Start date").fill("2027-03-01");
    await typeValue(page, "Radius", "500 m");
    await addRule(page, "Cover first…", { column: "Flagship", value: "Yes" });
    await addRule(page, "Spend at least or at most…", { column: "Borough", value: "Brooklyn", share: "40%" });
    await expect(answer).toContainText(/\$10,920.*6 of 6.*Dates not confirmed/);
    await page.getByText("The price of each clause").click();
    await expect(answer).toContainText("Brooklyn (Borough) costs nothing in places, and $2,400");

    await button(page, "Save").click();
    await dialog.getByLabel("Name").fill("Spring");
    await button(dialog, "Save").click();
    await button(page, "Make a client link").click();
    await page.getByLabel("Show client prices").check();
    await button(page, "Make the link").click();
    await client.goto(await page.getByRole("link", { name: "See it as the client" }).getAttribute("href"));
    await page.keyboard.press("Escape");

    await button(client.getByRole("listitem", { name: "Billboard 1", exact: true }), "Reject").click();
    await client.getByLabel("Your name").fill("The client");
    await button(client, "Continue").click();
    await button(client, "Submit").click();
    await client.getByLabel("Approve the 6 still undecided").check();
    await button(client.getByRole("dialog"), "Submit").click();
    await expect(review).toContainText("6 approved · 1 rejected · 0 to decide");

    await button(page, "Revise and show the client").click();
    await expect(page).toHaveURL(/revision=2/);
    await expect(answer).toContainText(/\$11,340.*1 to release, 1 to hold, 6 kept/);
    await client.reload();
    await button(client, "Approve").click();
    await button(client, "Submit").click();
    await button(client.getByRole("dialog"), "Submit").click();
    await expect(review).toContainText(/7 approved · 0 rejected · 0 to decide.*Submitted/);

    await button(page, "Export").click();
    await page.getByRole("menuitem", { name: "Client's workbook…" }).click();
    await dialog.getByLabel("Show client prices").check();
    const workbook = await readSheets(await download(page, button(dialog, "Download")));
    expect(workbook.Billboards.rows.map((row) => row["No."])).toEqual([2, 3, 4, 5, 6, 7, 8]);

    await button(page, "Export").click();
    await page.getByRole("menuitem", { name: "Proposal (PowerPoint)…" }).click();
    expect(String(await download(page, button(dialog, "Download")))).toContain("ppt/slides/slide1.xml");

    await button(page, "Export").click();
    const internal = await readSheets(await download(page, page.getByRole("menuitem", { name: "Internal workbook" })));
    expect(Object.keys(internal)).toContain("Client review");

    await button(page, "Vendors' list").click();
    expect(String(await download(page, page.getByRole("menuitem", { name: "CSV" })))).toMatch(/release.*K4/i);
  } finally {
    await client.close();
    await app.stop();
    rmSync(folder, { recursive: true, force: true, maxRetries: 10 });
  }
});
