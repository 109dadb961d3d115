import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { commandJson, runCommand, startCommand } from "@/test-support/command";
import { importContent, scratchFile, storedRows } from "@/test-support/fixtures";
import { findInTown, startGeocoder } from "@/test-support/geocoder-server";
import { run } from "@/test-support/imports";
import { requestService } from "../request-service";
import { chooseGeocoder } from "./choose-geocoder";

// Each test has a service at an address of its own, and so an empty cache.
let [geocoder, made] = [undefined, 0];
beforeEach(async () => {
  geocoder = await startGeocoder();
  vi.stubEnv("NEARBOARD_GEOCODER_URL", geocoder.url);
});
afterEach(() => {
  geocoder.close();
  vi.unstubAllEnvs();
});

const chooseNominatim = (rate = "1000") => {
  vi.stubEnv("NEARBOARD_GEOCODER", "nominatim");
  vi.stubEnv("NEARBOARD_GEOCODER_RATE", rate);
};
const toList = (streets) =>
  ["id,address,city,state,zip", ...streets.map((street, at) => `s${at},${street},New York,NY,10001`)].join("\n");
const listExact = (count) => Array.from({ length: count }, (_, at) => `${at + 1} Exact St`);
const lookUp = (content, name = `looked up ${++made}`) => importContent("places", name, content, { geocode: true });

test.each(["census", "nominatim"])(
  "through %s, each position has its quality and each failure its line",
  async (service) => {
    if (service === "nominatim") chooseNominatim();
    const streets = ["10 Exact St", "20 Rough St", "30 Twin St", "40 Centre St", "50 Lost St", "", "10 EXACT ST."];
    const { name, rejections, addresses, credit } = await lookUp(toList(streets));
    expect(addresses).toEqual({ exact: 2, inexact: 1, placed: 0, unplaced: 4, sent: 5 });
    expect(rejections.map(({ line, reason }) => `${line} ${reason.split('" ')[1]}`)).toEqual([
      "4 fits several places equally",
      service === "census" ? "5 was not found" : "5 was found only as the centre of a postcode or town",
      "6 was not found",
      "7 names no street",
    ]);
    const rows = await storedRows("places", name);
    expect(rows.map(({ id, lat, lon, extra }) => [id, lat, lon, extra["Position quality"]])).toEqual(
      [0, 1, 6].map((at) => [
        `s${at}`,
        findInTown(streets[at]).lat,
        findInTown(streets[at]).lon,
        at === 1 ? "inexact" : "exact",
      ]),
    );
    expect(credit).toContain(service === "census" ? "Census" : "OpenStreetMap contributors");

    geocoder.received.length = 0;
    expect((await lookUp(toList([...streets, "60 Exact St"]))).addresses).toMatchObject({ exact: 3, sent: 1 });
    expect(geocoder.received).toEqual([
      service === "census" ? "60 Exact St|New York|NY|10001" : "60 Exact St, New York, NY 10001",
    ]);
  },
);

test("nothing is sent without --geocode, which is not remembered, and the refusal names the service", async () => {
  const env = { NEARBOARD_GEOCODER_URL: geocoder.url };
  const command = (count) => ["import", "places", scratchFile(toList(listExact(count))), "--name", "consented"];
  const refusal = `Agree to send the addresses to the US Census Bureau's geocoder (${new URL(geocoder.url).host}): --geocode\n`;
  expect(await runCommand(command(1), env)).toMatchObject({ status: 1, stderr: expect.stringContaining(refusal) });
  expect(geocoder.received).toEqual([]);
  expect(await commandJson([...command(1), "--geocode"], env)).toMatchObject({ imported: 1 });
  expect((await runCommand(command(2), env)).stderr).toContain(refusal);
  expect(geocoder.received).toHaveLength(1);
});

test("only rows without a position are offered and sent, and a remap takes them in", async () => {
  const content =
    "id,name,lat,lon,address\na,A,40.7001,-74.0001,1 Exact St\nb,Total Wine,,,2 Exact St\nc,C,TBD,TBD,3 Rough St\nd,D,,,\nTotal,,,,";
  const { rejections } = await importContent("places", "partly", content);
  expect(rejections.map(({ remedy }) => remedy?.options)).toEqual([
    { geocode: true },
    { geocode: true },
    undefined,
    undefined,
  ]);
  expect(geocoder.received).toEqual([]);
  expect(await run("remap", { kind: "places", name: "partly", geocode: true })).toMatchObject({
    imported: 3,
    rejected: 2,
  });
  expect(geocoder.received).toEqual(["2 Exact St|||", "3 Rough St|||"]);
  const rows = await storedRows("places", "partly");
  // A street with no town is never exact.
  expect(rows.map(({ extra }) => extra["Position quality"])).toEqual([undefined, "inexact", "inexact"]);
  await run("remap", { kind: "places", name: "partly" });
  expect(await storedRows("places", "partly")).toEqual(rows);
  await expect(importContent("places", "blank columns", "lat,lon,address\n,,1 Exact St")).rejects.toThrow("--geocode");
});

test("a bad geocoder setting stops only an import that needs a look-up", async () => {
  vi.stubEnv("NEARBOARD_GEOCODER", "google");
  const content = "id,lat,lon,address\na,40.7001,-74.0001,1 Exact St\nb,,,2 Exact St";
  const { imported, rejections } = await importContent("places", "badly set", content);
  expect([imported, rejections]).toEqual([1, [{ line: 3, reason: expect.any(String) }]]);
  await expect(lookUp(content)).rejects.toThrow("census or nominatim");
  await expect(importContent("places", "badly set", toList(listExact(1)))).rejects.toThrow("census or nominatim");
});

test("Census is not sent an address that ends in another country, but is sent towns and states named like one", async () => {
  const abroad = ["Paris, France", "Berlin, Deutschland", "Puebla, MEXICO", "London, UK", "Leeds, England", "Lyon, FR"];
  const home = ["Atlanta, Georgia", "Taos, New Mexico", "Peru, IN", "Dover, DE", "Ponce, Puerto Rico", "Reno, NV, USA"];
  const lines = [...abroad, ...home].map((town, at) => `"${at + 1} Exact St, ${town}"`);
  const { imported, rejections } = await lookUp(["address", ...lines].join("\n"));
  expect(rejections).toEqual(
    abroad.map((_, at) => ({ line: at + 2, reason: expect.stringContaining("outside the United States") })),
  );
  expect([imported, geocoder.received.length]).toEqual([home.length, home.length]);
  expect((await lookUp("address,city\n1 Exact St,Jamaica")).imported).toBe(1);
});

test("a file with an open question sends nothing", async () => {
  const content = "id,address,cost\na,1 Exact St,1.250";
  await expect(importContent("billboards", "doubtful", content, { geocode: true })).rejects.toThrow("--decimal");
  expect(geocoder.received).toEqual([]);
});

test("Census gets plain US addresses in batches, and is asked again for rows that are missing or cut short", async () => {
  const faults = [
    (response) => response.writeHead(502).end("Bad gateway"),
    (response) => response.end("<html>Request Rejected</html>"),
    (response, body) => response.end(body.slice(0, body.indexOf(",40.75", 20_000) + 5)),
  ];
  geocoder.intercept = (response, body) => faults.shift()?.(response, body);
  const streets = listExact(1200);
  const content = `${toList(streets).replace("zip", "zip,country")}\nx,"7 Exact Peña’s Rd, Suite 4",Española,NM,87532-1234,USA\ny,1 Exact Rd,Paris,,75001,France`;
  const { name, addresses, rejections } = await lookUp(content);
  expect(addresses).toMatchObject({ exact: 1201, sent: 1201 });
  expect(rejections).toEqual([{ line: 1203, reason: expect.stringContaining("outside the United States") }]);
  expect(geocoder.received.at(-1)).toBe("7 Exact Pena's Rd|Espanola|NM|87532");
  expect(geocoder.requests.map(({ count }) => count)).toEqual([
    1000,
    1000,
    1000,
    expect.toSatisfy((count) => count < 1000),
    201,
  ]);
  expect((await storedRows("places", name)).slice(0, 1200).map(({ lat }) => lat)).toEqual(
    streets.map((street) => findInTown(street).lat),
  );
});

test.each([
  ['address\n"1 Exact St Ste 5 Auburn, AL 36832 US"', "1 Exact St Auburn||AL|36832"],
  ['address\n"1 Exact St #4, Ste. Genevieve, MO 63670"', "1 Exact St|Ste. Genevieve|MO|63670"],
  ['address\n"1 Exact St, Miami, FL"', "1 Exact St|Miami|FL|"],
  ['Address,"City, State Zip"\n1 Exact St,"Boston, MA 02134"', "1 Exact St|Boston|MA|02134"],
  ["address,zip\n1 Exact St Unit B,2134", "1 Exact St|||02134"],
])("Census gets %j in its four fields", async (content, fields) => {
  expect((await lookUp(content)).addresses.exact).toBe(1);
  expect(geocoder.received).toEqual([fields]);
});

test("an address whose row is always short is rejected, and the others are imported", async () => {
  geocoder.intercept = (response, body) => response.end(body.replace(/("2 Exact[^"]*","Match").*/, "$1"));
  const { imported, rejections } = await lookUp(toList(listExact(3)));
  expect([imported, rejections]).toEqual([2, [{ line: 3, reason: expect.stringContaining("was not found") }]]);
});

test("a job that fails or is killed goes on where it stopped", async () => {
  const content = toList(listExact(2100));
  geocoder.intercept = (response) => geocoder.requests.length > 1 && response.writeHead(403).end();
  await expect(lookUp(content, "resumed")).rejects.toThrow(
    "HTTP 403). Its answers for 1,000 of 2,100 addresses are kept",
  );

  geocoder.intercept = () => geocoder.requests.length > 3;
  const killed = startCommand(["import", "places", scratchFile(content), "--name", "resumed", "--geocode"], {
    NEARBOARD_GEOCODER_URL: geocoder.url,
  });
  await expect.poll(() => geocoder.requests).toHaveLength(4);
  killed.child.kill("SIGKILL");
  await killed.ended;
  geocoder.intercept = undefined;
  expect(await lookUp(content, "resumed")).toMatchObject({ imported: 2100, addresses: { sent: 100 } });
});

test("two imports at once send Nominatim each address once, a second apart, and heed its pause", async () => {
  chooseNominatim("");
  geocoder.intercept = (response) =>
    geocoder.requests.length === 2 && response.writeHead(429, { "retry-after": "2" }).end();
  const content = toList(listExact(3));
  await Promise.all([lookUp(content), lookUp(content)]);
  expect(geocoder.received.map((address) => address[0])).toEqual(["1", "2", "2", "3"]);
  const gaps = geocoder.requests.slice(1).map(({ at }, index) => at - geocoder.requests[index].at);
  for (const [index, least] of [990, 1990, 990].entries()) expect(gaps[index]).toBeGreaterThan(least);
  expect(geocoder.requests[0].agent).toMatch(/^Nearboard/);
});

test("a request that takes too long is made again, and then fails by name", async () => {
  geocoder.intercept = () => true;
  const request = {
    service: "It",
    url: new URL(`${geocoder.url}/search?q=a&format=jsonv2`),
    timeoutMs: 3000,
    retries: 1,
  };
  await expect(requestService({ ...request, read: (response) => response.json() })).rejects.toThrow(
    /It does not answer at 127.*took too long/,
  );
  expect(geocoder.requests).toHaveLength(2);
});

test("the settings name a service, and Nominatim is never a default", () => {
  vi.stubEnv("NEARBOARD_GEOCODER_URL", `${geocoder.url}/geocoder`);
  expect(chooseGeocoder().url.href).toBe(`${geocoder.url}/geocoder/`);
  chooseNominatim();
  vi.stubEnv("NEARBOARD_GEOCODER_URL", "");
  expect(chooseGeocoder).toThrow("needs NEARBOARD_GEOCODER_URL");
  vi.stubEnv("NEARBOARD_GEOCODER", "google");
  expect(chooseGeocoder).toThrow("census or nominatim");
});
