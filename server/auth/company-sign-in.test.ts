import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { runCommand, startApp } from "@/test-support/command";
import { importContent } from "@/test-support/fixtures";
import { startIdentityProvider } from "@/test-support/identity-provider";
import { selectFresh } from "../clickhouse/select";
import { serverUrl } from "../clickhouse/server-address";
import { sql } from "../clickhouse/sql";
import { readIdentity } from "./read-identity";

const SHARED = { NEARBOARD_PASSWORD: "correct horse battery", NEARBOARD_TOKEN: "a-token-for-scripts" };
let [provider, app, admin] = [];
beforeAll(async () => {
  process.env.CLICKHOUSE_URL = String(new URL("/nearboard_company", await serverUrl()));
  await importContent("places", "keeps the demo away", "lat,lon\n1,1");
  provider = await startIdentityProvider();
  app = await startApp({ ...provider.settings, ...SHARED });
  provider.register(app.url);
  admin = await signIn("admin@example.com");
});
afterAll(() => app.stop().finally(provider.close));

/** Keeps cookies, which browsers share between the ports of one host. */
function openBrowser() {
  const jar = new Map();
  async function visit(address, init = {}) {
    const cookie = [...jar].map((pair) => pair.join("=")).join("; ");
    const response = await fetch(new URL(address, app.url), { ...init, redirect: "manual", headers: { cookie } });
    for (const line of response.headers.getSetCookie()) jar.set(...line.split(";")[0].split(/=(.*)/, 2));
    return response;
  }
  const follow = async (address, init) =>
    new URL((await visit(address, init)).headers.get("location"), new URL(address, app.url)).href;
  return {
    visit,
    follow,
    jar,
    /** Returns the address that the provider sends it back to. */
    async authorize(fields, { next = "/plans", at = app.url } = {}) {
      const form = await follow(await follow(`${at}/sign-in/company?${new URLSearchParams({ next })}`));
      return follow(await follow(form, { method: "POST", body: new URLSearchParams(fields) }));
    },
    async call(path, input = {}) {
      const response = await visit(`/api${path}`, { method: "POST", body: JSON.stringify(input) });
      return { status: response.status, ...(await response.json()) };
    },
  };
}

async function signIn(account, options) {
  const browser = openBrowser();
  const fields = { account: typeof account === "string" ? account : JSON.stringify(account) };
  const landed = new URL(await browser.follow(await browser.authorize(fields, options)));
  return { ...browser, landed: landed.searchParams.get("failed") ?? landed.pathname + landed.search };
}

/** By what the server lets it do. */
async function findRole({ visit, call }) {
  if ((await call("/team/people")).status === 200) return "admin";
  if ((await visit("/api/v1/plans")).status === 200) return "planner";
  return (await visit("/api/v1/datasets")).status === 200 ? "presenter" : "nobody";
}
const findBearer = (token) => {
  const visit = (path, init) => fetch(app.url + path, { ...init, headers: { authorization: `Bearer ${token}` } });
  return { visit, call: (path) => visit(`/api${path}`, { method: "POST", body: "{}" }) };
};

test.each([
  ["ADMIN@example.com", "admin"],
  ["newcomer@example.com", "presenter"],
  ["freelancer@example.net", "presenter"],
  [{ email: "entra@example.com", xms_edov: true }, "presenter"],
  [{ email: "cognito@example.com", email_verified: "true" }, "presenter"],
])("%j comes in as %s", async (account, role) => {
  const person = await signIn(account);
  expect([person.landed, await findRole(person)]).toEqual(["/plans", role]);
});

test.each([
  ["other@example.net", "not-allowed"],
  ["other@sub.example.com", "not-allowed"],
  ["other@notexample.com", "not-allowed"],
  ["other@example.com.example.org", "not-allowed"],
  [{ email: "admin@example.com" }, "unverified"],
  [{ email: "admin@example.com", email_verified: false }, "unverified"],
  [{ email: "admin@example.com", email_verified: "false" }, "unverified"],
  [{ email: "admin@example.org@example.com", email_verified: true }, "unverified"],
  [{ name: "admin@example.com", email_verified: true }, "unverified"],
])("%j has an account at the provider, but is turned away as %s", async (account, failure) => {
  const person = await signIn(account);
  expect([person.landed, await findRole(person)]).toEqual([failure, "nobody"]);
  await expect.poll(() => app.output.stderr).toContain(`"why":"${failure}"`);
});

test("at Google a domain admits only company accounts", () => {
  const company = {
    issuer: new URL("https://accounts.google.com"),
    emails: ["a@example.net"],
    domains: ["example.com"],
  };
  const read = (email, hd) => readIdentity(company, { email, hd, email_verified: true });
  expect([read("b@example.com", "example.com"), read("b@example.com"), read("a@example.net")]).toEqual([
    { email: "b@example.com" },
    "not-allowed",
    { email: "a@example.net" },
  ]);
});

test("the provider's answer works once, and only in the browser that asked", async () => {
  const [asker, other] = [openBrowser(), openBrowser()];
  const callback = await asker.authorize({ account: "admin@example.com" });
  await other.follow("/sign-in/company");
  expect([await other.follow(callback), await findRole(other)]).toEqual([expect.stringContaining("expired"), "nobody"]);
  const copy = openBrowser();
  for (const [name, value] of asker.jar) copy.jar.set(name, value);
  expect(await asker.follow(callback)).toBe(`${app.url}/plans`);
  expect([await copy.follow(callback), await findRole(copy)]).toEqual([expect.stringContaining("provider"), "nobody"]);
  expect(app.output.stderr).not.toContain(new URL(callback).searchParams.get("code"));
});

test("two tabs sign in at once, each to its own page, and never to another site", async () => {
  const browser = openBrowser();
  const waiting = await browser.follow("/sign-in/company?next=%2Flab");
  const first = await browser.authorize({ account: "admin@example.com" }, { next: "//elsewhere.example" });
  expect(await browser.follow(first)).toBe(`${app.url}/`);
  expect(await browser.follow(await browser.follow(waiting))).toBe(`${app.url}/lab`);
  expect((await signIn("admin@example.com", { next: `/?ban=${"a,".repeat(4000)}` })).landed).toBe("/");
});

test("someone who cancels is told so", async () => {
  const browser = openBrowser();
  expect(await browser.follow(await browser.authorize({ cancel: "" }))).toContain("failed=declined");
});

test("an admin changes a role and ends sessions, which holds at once and for that person alone", async () => {
  const email = "mover@example.com";
  const [laptop, phone] = [await signIn({ email, email_verified: true, name: "Test Mover" }), await signIn(email)];
  const colleague = await signIn("stayer@example.com");
  expect((await laptop.visit("/datasets")).headers.get("location")).toBe("/");
  expect((await laptop.call("/team/people/role", { email, role: "admin" })).status).toBe(403);
  for (const role of ["admin", "presenter", "planner"]) {
    await admin.call("/team/people/role", { email: "Mover@Example.com", role });
    expect([await findRole(laptop), await findRole(phone)]).toEqual([role, role]);
  }
  const listed = (await admin.call("/team/people")).people.find((person) => person.email === email);
  expect(listed).toMatchObject({ role: "planner", sessions: 2, signedInAt: expect.any(String) });

  await admin.call("/team/people/sign-out", { email });
  expect(await Promise.all([laptop, phone, colleague].map(findRole))).toEqual(["nobody", "nobody", "presenter"]);
  const again = await signIn(email);
  expect(await findRole(again)).toBe("planner");

  await admin.call("/team/people/remove", { email });
  expect(JSON.stringify(await admin.call("/team/people"))).not.toContain(email);
  expect([await findRole(again), await findRole(await signIn(email))]).toEqual(["nobody", "presenter"]);
});

test.each([
  ["admin@example.com", "stays an admin"],
  ["outsider@example.org", "NEARBOARD_PEOPLE"],
])("the role of %s cannot be set", async (email, message) => {
  const { error } = await admin.call("/team/people/role", { email, role: "planner" });
  expect(error.message).toContain(message);
});

test("whoever is taken out of the settings is out, though their session has not run out", async () => {
  const person = await signIn("freelancer@example.net");
  const stricter = await startApp({ ...provider.settings, NEARBOARD_PEOPLE: "@example.com" });
  onTestFinished(() => stricter.stop());
  const ask = async ({ visit }) => (await visit(`${stricter.url}/api/v1/datasets`)).status;
  expect([await ask(person), await ask(admin)]).toEqual([401, 200]);
  // It has no password, and must not take a blank for one.
  const blank = await openBrowser().follow(`${stricter.url}/sign-in`, { method: "POST", body: "password=" });
  expect(blank).toContain("failed=wrong");
});

test("the shared password and token go on working, as a planner's", async () => {
  const browser = openBrowser();
  await browser.visit("/sign-in", {
    method: "POST",
    body: new URLSearchParams({ password: SHARED.NEARBOARD_PASSWORD }),
  });
  expect([await findRole(browser), await findRole(findBearer(SHARED.NEARBOARD_TOKEN))]).toEqual(["planner", "planner"]);
  await admin.call("/team/people/sign-out");
  expect([await findRole(browser), await findRole(admin)]).toEqual(["nobody", "admin"]);
});

test("a named token does what its access allows until it is revoked, and is never shown again", async () => {
  const make = async (name, access) => (await admin.call("/team/tokens/create", { name, access })).token;
  const [reading, full] = [await make("Reports", "read-only"), await make("Nightly", "full")];
  const upload = async (token) =>
    (await findBearer(token).visit("/api/v1/import?kind=places&name=fed", { method: "POST", body: "lat,lon\n2,2" }))
      .status;
  expect([await upload(reading), await upload(full)]).toEqual([403, 200]);
  expect([await findRole(findBearer(reading)), await findRole(findBearer(full))]).toEqual(["planner", "planner"]);
  const { datasets } = await (await findBearer(reading).visit("/api/v1/datasets")).json();
  expect(datasets[0]).toMatchObject({ name: "fed", publishedBy: "the token “Nightly”" });
  expect((await admin.call("/team/tokens/create", { name: "nightly", access: "full" })).status).toBe(409);

  const { tokens } = await admin.call("/team/tokens");
  expect(tokens).toMatchObject([{ name: "Nightly", by: "admin@example.com" }, { name: "Reports" }]);
  const stored = JSON.stringify(await selectFresh(sql`SELECT * FROM records`)) + app.output.stderr;
  for (const token of [reading, full]) expect(stored).not.toContain(token.slice(3));
  await admin.call("/team/tokens/revoke", { id: tokens[0].id });
  // The revoked token uses up this address's guesses, which a good one does not need.
  expect([await upload(full), await upload(tokens[1].id)]).toEqual([401, 401]);
  for (let guess = 0; guess < 9; guess++) await upload(full);
  expect([await upload(full), await findRole(findBearer(reading))]).toEqual([429, "planner"]);
});

test("it starts while the provider is down, and signs in once that is back, from the ID token alone", async () => {
  const late = await startIdentityProvider();
  const other = await startApp(late.settings);
  onTestFinished(() => other.stop().finally(late.close));
  expect(await openBrowser().follow(`${other.url}/sign-in/company`)).toContain("failed=provider");
  await expect.poll(() => other.output.stderr).toContain("Company sign-in failed");
  late.register(other.url, { features: { devInteractions: { enabled: false }, userinfo: { enabled: false } } });
  expect((await signIn("admin@example.com", { at: other.url })).landed).toBe("/plans");
});

test.each([
  [{ NEARBOARD_ADMINS: "" }, "needs NEARBOARD_ADMINS too"],
  [{ NEARBOARD_OIDC_ISSUER: "" }, "needs NEARBOARD_OIDC_ISSUER too"],
  [{ NEARBOARD_OIDC_ISSUER: "http://provider.example" }, "must be an https address"],
  [{ NEARBOARD_ADMINS: "example.com" }, "takes email addresses"],
  [{ NEARBOARD_PEOPLE: "*" }, 'not "*"'],
  [{ NEARBOARD_PROXIES: "nginx" }, "IP addresses or CIDR ranges"],
])("with %j it does not start", async (env, message) => {
  const ended = await runCommand(["serve", "--port", new URL(app.url).port], { ...provider.settings, ...env });
  expect(ended).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
});
