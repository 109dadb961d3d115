import { readFile } from "node:fs/promises";
import { foldLabel } from "@/lib/fold-label";
import { type PlanRequest, planRequestSchema } from "@/lib/plan-request";
import { Refusal } from "@/lib/refusal";
import type { SavedPlan } from "@/lib/saved-plan";
import { checkOption } from "./arguments";
import { runAsHost } from "./run-as-host";

export interface SentPlan {
  from: PlanRequest["from"];
  saved?: SavedPlan;
}

const NO_FILE = ["ENOENT", "ENOTDIR", "EISDIR", "ENAMETOOLONG"];

/** The plan that `--from` names: a file, or a saved plan by its id or name. */
export async function findSentPlan(ref: string): Promise<SentPlan> {
  const bytes = await readFile(ref).catch(({ code }) => {
    if (!NO_FILE.includes(code)) throw new Refusal(`--from: The file "${ref}" cannot be read (${code}).`);
  });
  const named = findNamed((await runAsHost("plans", {})).plans, ref);
  const [saved] = named;
  if (bytes && saved)
    throw new Refusal(`--from: "${ref}" is both a file and a saved plan. Write ./${ref}, or the id ${saved.id}.`);
  if (bytes) return { from: parsePlan(ref, bytes) };
  if (!saved) throw new Refusal(`--from: There is no file or saved plan named "${ref}".`, "not-found");
  if (named.length > 1) {
    const choices = named.map(({ id, savedAt }) => `${id} (saved ${savedAt})`).join(", ");
    throw new Refusal(`--from: Several saved plans are named "${ref}". Give the id of one: ${choices}.`);
  }
  return { from: { saved: saved.id, revision: saved.revision }, saved };
}

function findNamed(plans: SavedPlan[], ref: string): SavedPlan[] {
  const exact = plans.filter(({ id, name }) => id === ref || name === ref.trim());
  return exact.length > 0 ? exact : plans.filter(({ name }) => foldLabel(name) === foldLabel(ref));
}

function parsePlan(path: string, bytes: Buffer): PlanRequest["from"] {
  const { billboards, cost } = parseJson(bytes) ?? {};
  if (!Array.isArray(billboards))
    throw new Refusal(`--from: "${path}" is not a plan. It takes the JSON that plan --json printed.`);
  return checkOption("--from", planRequestSchema.shape.from, { billboards, cost });
}

function parseJson(bytes: Buffer): Record<string, unknown> | undefined {
  try {
    // Windows PowerShell redirects output as UTF-16. An unknown value is null in a plan, and absent in a request.
    const text = new TextDecoder(bytes[0] === 0xff ? "utf-16le" : "utf-8").decode(bytes);
    return JSON.parse(text, (_, value) => value ?? undefined);
  } catch {
    return undefined;
  }
}
