import { Argument, Command } from "commander";
import { getNoun } from "@/lib/dataset";
import { DATASET_KINDS } from "@/lib/dataset-kind";
import { counted } from "@/lib/format";
import type { LatLon } from "@/lib/geo/bounds";
import { nearbyRequestSchema } from "@/lib/nearby";
import { Refusal } from "@/lib/refusal";
import { formatLength } from "@/lib/units";
import { validate } from "@/lib/validate";
import { parsePair } from "../ingest/values/coordinate";
import { collectFilters, toMetres, toNumber, WHERE_HELP } from "./arguments";
import { printResult, tableLines } from "./output";
import { runAsHost } from "./run-as-host";

export function nearbyCommand(): Command {
  return new Command("nearby")
    .description("list what is near one point, nearest first")
    .addArgument(new Argument("<kind>").choices(DATASET_KINDS))
    .requiredOption("--in <name>", "the dataset")
    .requiredOption("--at <lat,lon>", "the point", toLatLon)
    .requiredOption("--radius <length>", "from 50m to 50mi, in m, km, mi or ft", toMetres)
    .option("--category <category>", "only places of this category")
    .option("--where <filter>", WHERE_HELP, collectFilters("--where"))
    .option("--limit <count>", "how many to list (default: 100)", toNumber)
    .option("--json", "print the result as JSON")
    .action(async (kind: string, flags: Record<string, unknown> & { json?: boolean }) => {
      const request = validate(nearbyRequestSchema, {
        ...flags,
        kind,
        name: flags.in,
        radiusM: flags.radius,
        filters: flags.where,
      });
      printResult(await runAsHost("nearby", request), flags.json, ({ matched, results, synthetic }) => [
        `${counted(matched, getNoun(request))} within ${formatLength(request.radiusM, "km")}${synthetic ? " (synthetic data)" : ""}.`,
        ...tableLines(
          results.map(({ distanceM, id, name, description }) => [formatLength(distanceM, "km"), id, name, description]),
          [0],
        ),
      ]);
    });
}

function toLatLon(text: string): LatLon {
  const pair = parsePair(text.replace(/^([^,]+),([^,]+)$/, "$1, $2"));
  if (!pair) throw new Refusal(`--at takes LAT,LON, as in 40.758,-73.985, not "${text}".`);
  return pair.lonFirst ? { lat: pair.second, lon: pair.first } : { lat: pair.first, lon: pair.second };
}
