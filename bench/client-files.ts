import { buffer } from "node:stream/consumers";
import type { ExportRequest } from "@/lib/export";
import { questionSchema } from "@/lib/search-request";
import { runOperation } from "@/server/operations/run-operation";
import { buildRequest } from "./scenarios";
import { forgetEverything, timed } from "./timing";

export interface ClientRun {
  billboards: number;
  ms: Record<string, number>;
  proposalMb: number;
}

/** They buy a few dozen billboards, and several hundred. */
const BUDGETS = [500, 9000];

/** What a client is sent of a national plan, each made once. */
export async function measureClientFiles(): Promise<ClientRun[]> {
  const caller = { actor: { role: "planner" }, origin: "" } as const;
  const question = questionSchema.parse(buildRequest({ places: 4200, radiusM: 1000 }));
  const runs = [];
  for (const budget of BUDGETS) {
    const { draft, billboards } = await runOperation("plan", { ...question, budget }, caller);
    const plan = await runOperation("savePlan", { name: `timed ${Date.now()}`, source: { draft } }, caller);
    const link = await runOperation("createLink", { label: "timed", shows: { plan } }, caller);
    if (!link.hasList) throw new Error(`$${budget} buys ${billboards.length} billboards, which a link does not list.`);
    const token = link.url.split("/").at(-1) ?? "";
    const ms: ClientRun["ms"] = {};
    const time = async <Value>(label: string, work: () => Promise<Value>): Promise<Value> => {
      await forgetEverything();
      const run = await timed(work);
      ms[label] = run.ms;
      return run.value;
    };
    const download = async (options: Omit<ExportRequest, "source">): Promise<Buffer> =>
      buffer((await runOperation("export", { source: { plan: { saved: plan.id } }, ...options }, caller)).chunks);

    const { edition } = await time("Open the link's list", () => runOperation("linkPlan", { token }, caller));
    const changes = [{ number: 1, verdict: "rejected" as const }];
    await time("Save a decision", () => runOperation("linkDecide", { token, edition, by: "timed", changes }, caller));
    await time("Client's workbook", () => download({ format: "xlsx", client: {} }));
    await time("Internal workbook", () => download({ format: "xlsx" }));
    const proposal = await time("Proposal, with drawn maps", () => download({ format: "pptx" }));
    await time("Revise from the review", () => runOperation("reviseFromReview", plan, caller));
    await runOperation("deletePlan", { id: plan.id }, caller);
    runs.push({ billboards: billboards.length, ms, proposalMb: proposal.length / 2 ** 20 });
  }
  return runs;
}
