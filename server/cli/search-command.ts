import { Command } from "commander";
import { counted, formatCount, formatMoney } from "@/lib/format";
import { Refusal } from "@/lib/refusal";
import { type SearchRequest, searchRequestSchema } from "@/lib/search-request";
import type { SearchResult } from "@/lib/search-result";
import { formatLength } from "@/lib/units";
import { validate } from "@/lib/validate";
import { search } from "../search/search";
import { collect, toMetres, toNumber } from "./arguments";
import { printResult, tableLines } from "./output";

export interface SearchFlags {
  brand?: string[];
  radius: number;
  resolution?: number;
  k?: number;
  json?: boolean;
}

export function searchCommand(): Command {
  return withSearchOptions(new Command("search").description("rank the billboards near some places")).action(
    async (flags: SearchFlags) => {
      const request = validate(searchRequestSchema, requestFrom(flags));
      printResult(await search(request), flags.json, (result) => describeSearch(result, request));
    },
  );
}

export function withSearchOptions(command: Command): Command {
  return command
    .requiredOption("--billboards <name>", "a dataset of billboards; repeatable", collect)
    .requiredOption("--places <name>", "a dataset of places")
    .option("--brand <brand>", "only places of this brand, in any letter case; repeatable", collect)
    .option("--category <category>", "only places of this category")
    .requiredOption("--radius <length>", "from 50m to 50mi, in m, km, mi or ft", toMetres)
    .option("--reach-weight <weight>", "from 0 to 1 (default: 0.5)", toNumber)
    .option("--cost-weight <weight>", "from 0 to 1 (default: 0.5)", toNumber)
    .option("--resolution <resolution>", "H3 resolution, from 3 to 10; needs --k", toNumber)
    .option("--k <k>", "ring size; needs --resolution", toNumber)
    .option("--limit <count>", "how many billboards to list (default: 100)", toNumber)
    .option("--offset <count>", "how many of the best to skip", toNumber)
    .option("--json", "print the result as JSON");
}

export function requestFrom({ brand, radius, resolution, k, ...rest }: SearchFlags): object {
  if ((resolution === undefined) !== (k === undefined))
    throw new Refusal("--resolution and --k go together. Give both, or neither for the automatic ring.");
  return { ...rest, brands: brand, radiusM: radius, ring: k === undefined ? undefined : { resolution, k } };
}

function describeSearch(result: SearchResult, { radiusM }: SearchRequest): string[] {
  const ring = `Resolution ${result.resolution}, k = ${result.k}`;
  const rows = result.billboards.map((billboard) => [
    formatCount(billboard.rank),
    billboard.id,
    billboard.score?.toFixed(1) ?? "–",
    billboard.reach === null ? "unknown" : formatCount(billboard.reach),
    billboard.cost === null ? "unknown" : formatMoney(billboard.cost, result.currency),
    formatLength(billboard.distanceM, "km"),
    billboard.nearestPlaceId,
  ]);
  return [
    `${counted(result.matched, "billboard")} within ${formatLength(radiusM, "km")} of ${formatCount(result.placesCovered)} of ${counted(result.places, "place")}${result.synthetic ? " (synthetic data)" : ""}.`,
    result.exact ? `${ring}: exact.` : `${ring}: not exact; it missed ${counted(result.missed ?? 0, "billboard")}.`,
    ...(rows.length > 0
      ? [
          "",
          ...tableLines(
            [["Rank", "Id", "Score", "Reach", "Cost", "Distance", "Nearest place"], ...rows],
            [0, 2, 3, 4, 5],
          ),
        ]
      : []),
  ];
}
