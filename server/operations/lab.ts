import type { LAB_CONTRACTS } from "@/lib/contracts/lab";
import { cellFacts } from "../lab/cell-facts";
import { compareIndexes } from "../lab/compare-indexes";
import { inspect } from "../lab/inspect";
import { measureFunnel } from "../lab/measure-funnel";
import { ringGrid } from "../lab/ring-grid";
import { worstCases } from "../lab/worst-cases";
import { resolveScope } from "../search";
import type { Handlers } from "./handler";

export const LAB_HANDLERS: Handlers<keyof typeof LAB_CONTRACTS> = {
  labCell: async ({ question, cell }, { signal }) => cellFacts(await resolveScope(question, signal), cell, signal),
  labFunnel: async (question, { signal }) => measureFunnel(await resolveScope(question, signal), signal),
  labGrid: async (question, { signal }) => ringGrid(await resolveScope(question, signal), signal),
  labIndexes: async ({ question, at }, { signal }) => compareIndexes(await resolveScope(question, signal), at, signal),
  labInspect: async ({ question, at }, { signal }) => inspect(await resolveScope(question, signal), at, signal),
  labWorst: async (question, { signal }) => worstCases(await resolveScope(question, signal), signal),
};
