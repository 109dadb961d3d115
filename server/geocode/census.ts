import Papa from "papaparse";
import { z } from "zod";
import type { FoundAddress } from "@/lib/geocoding";
import { requestService } from "../request-service";
import { type Address, type Answer, type Geocoder, writeAddress } from "./address";
import { isAbroad, US_NAME } from "./is-abroad";
import { dropUnit } from "./tidy-address";

const SERVICE = "The US Census geocoder";
const BENCHMARK = "Public_AR_Current";
/** It takes 10,000 rows or 5 MB, but then needs minutes, and a failure loses them all. */
const BATCH_SIZE = 1000;
const MAX_FIELD_LENGTH = 100;

const STATE_AND_ZIP = new RegExp(
  String.raw`^(?<rest>.+?)(?:,? (?<region>[a-z]{2}),? (?<postcode>\d{4,5})(?:-\d{4})?|, (?<alone>[a-z]{2}))(?:,? (?:${US_NAME}))?$`,
  "i",
);

const candidatesSchema = z.object({
  result: z.object({
    addressMatches: z.array(
      z.object({ matchedAddress: z.string(), coordinates: z.object({ x: z.number(), y: z.number() }) }),
    ),
  }),
});

/** One character outside ASCII can fail a whole batch. */
const toPlainText = (text: string): string =>
  text
    .normalize("NFKD")
    .replace(/\p{Mark}/gu, "")
    .replace(/[‘’]/g, "'")
    .replace(/[^ -~]|["\\]/g, " ")
    .trim()
    .slice(0, MAX_FIELD_LENGTH);

/** Takes the state and the ZIP code off a line. Without a comma before it, the city stays with the street. */
function splitLine(line: string): Partial<Address> | undefined {
  const { rest, region, postcode, alone } = STATE_AND_ZIP.exec(line)?.groups ?? {};
  const [, address = rest, city = ""] = /^(.+), ([^,\d]+)$/.exec(rest ?? "") ?? [];
  return rest === undefined ? undefined : { address, city, region: region ?? alone, postcode };
}

/** Street, city, state and ZIP code. */
function toFields(given: Address): string[] {
  const whole = { ...given, address: dropUnit(given.address) };
  const split = given.region || given.postcode ? undefined : splitLine(writeAddress({ ...whole, country: "" }));
  const { address = "", city = "", region = "", postcode = "" } = split ?? whole;
  return [address, city, region, postcode && (postcode.split("-")[0] ?? "").padStart(5, "0")].map(toPlainText);
}

/** Undefined for a row that was cut short. A whole match has eight fields, and any other row three. */
function toAnswer([, , outcome, exactness, found = "", position = "", , side]: string[]): Answer | undefined {
  if (outcome === "No_Match") return { match: "none" };
  if (outcome === "Tie") return { match: "tie" };
  const [lon = Number.NaN, lat = Number.NaN] = position.split(",").map(Number.parseFloat);
  if (outcome !== "Match" || side === undefined || !(Math.abs(lat) <= 90 && Math.abs(lon) <= 180)) return undefined;
  return { match: exactness === "Exact" ? "exact" : "inexact", found, lat, lon };
}

export function createCensus(url: URL): Geocoder {
  /** Answers come in any order. Those that are missing are asked for again, and a row that is short twice is a failure. */
  async function sendBatch(
    rows: Map<string, string[]>,
    onAnswer: (index: number, answer: Answer) => void,
    signal?: AbortSignal,
    short = new Set<string>(),
  ): Promise<void> {
    const body = new FormData();
    body.set("benchmark", BENCHMARK);
    body.set(
      "addressFile",
      new Blob([Papa.unparse([...rows].map(([id, fields]) => [id, ...fields]))], { type: "text/csv" }),
      "addresses.csv",
    );
    async function read(response: Response): Promise<void> {
      const before = rows.size;
      for (const row of Papa.parse<string[]>(await response.text(), { delimiter: "," }).data) {
        const [id = ""] = row;
        const answer = toAnswer(row) ?? (short.has(id) ? { match: "none" } : undefined);
        if (!answer) short.add(id);
        else if (rows.delete(id)) onAnswer(Number(id), answer);
      }
      // Its firewall and its outages answer with a page, under status 200.
      if (rows.size === before) throw new Error("its answer holds no addresses");
    }
    const target = new URL("locations/addressbatch", url);
    await requestService({ service: SERVICE, url: target, method: "POST", body, timeoutMs: 300_000, signal, read });
    if (rows.size > 0) await sendBatch(rows, onAnswer, signal, short);
  }

  return {
    name: `the US Census Bureau's geocoder (${url.host})`,
    url,
    credit: "Positions of addresses: US Census Bureau.",
    batchSize: BATCH_SIZE,
    limit: Number.POSITIVE_INFINITY,
    async lookUp(addresses, onAnswer, signal) {
      const rows = new Map<string, string[]>();
      for (const [index, address] of addresses.entries()) {
        if (isAbroad(address)) onAnswer(index, { match: "abroad" });
        else rows.set(String(index), toFields(address));
      }
      if (rows.size > 0) await sendBatch(rows, onAnswer, signal);
    },
    search(text, signal) {
      const target = new URL("locations/onelineaddress", url);
      target.search = String(
        new URLSearchParams({ address: toPlainText(dropUnit(text)), benchmark: BENCHMARK, format: "json" }),
      );
      async function read(response: Response): Promise<FoundAddress[]> {
        const matches = candidatesSchema.safeParse(await response.json()).data?.result.addressMatches;
        if (!matches) throw new SyntaxError();
        return matches.map(({ matchedAddress, coordinates: { x, y } }) => ({
          label: matchedAddress,
          lat: y,
          lon: x,
          isBuilding: true,
        }));
      }
      return requestService({ service: SERVICE, url: target, timeoutMs: 20_000, retries: 1, signal, read });
    },
  };
}
