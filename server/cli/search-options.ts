import { extname } from "node:path";
import type { Command } from "commander";
import { type Exclusion, parseExclusion } from "@/lib/exclusion";
import type { ExportSource } from "@/lib/export";
import type { Filter } from "@/lib/filter";
import { Refusal } from "@/lib/refusal";
import { saveFile } from "../export/export-file";
import { collect, collectFilter, toMetres, toNumber, WHERE_HELP } from "./arguments";
import { runAsHost } from "./run-as-host";

export interface SearchFlags {
  brand?: string[];
  radius: number;
  resolution?: number;
  k?: number;
  where?: Filter[];
  exclude?: Exclusion[];
  limit?: number;
  export?: string;
  json?: boolean;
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
    .option("--where <filter>", WHERE_HELP, collectFilter)
    .option("--exclude <places:radius>", "keep this far from those places; repeatable", collectExclusion)
    .option("--export <file>", "also save everything as .csv, .geojson or .xlsx")
    .option("--limit <count>", "how many billboards to list (default: 100)", toNumber)
    .option("--json", "print the result as JSON");
}

export function requestFrom({ brand, radius, resolution, k, where, exclude, ...rest }: SearchFlags): object {
  if ((resolution === undefined) !== (k === undefined))
    throw new Refusal("--resolution and --k go together. Give both, or neither for the automatic ring.");
  return {
    ...rest,
    brands: brand,
    filters: where,
    exclusions: exclude,
    radiusM: radius,
    ring: k === undefined ? undefined : { resolution, k },
  };
}

function collectExclusion(text: string, earlier: Exclusion[] = []): Exclusion[] {
  const exclusion = parseExclusion(text);
  if (!exclusion) throw new Refusal(`--exclude takes PLACES:RADIUS, as in schools:500ft, not "${text}".`);
  return [...earlier, exclusion];
}

export async function exportIfAsked({ export: path }: SearchFlags, source: ExportSource): Promise<void> {
  if (!path) return;
  await saveFile(await runAsHost("export", { format: extname(path).slice(1).toLowerCase(), source }), path);
}
