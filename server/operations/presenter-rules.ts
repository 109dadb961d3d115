import type { OperationName, ValidInput } from "@/lib/contracts";
import { toPresentedQuery } from "@/lib/presented-query";
import { Refusal } from "@/lib/refusal";
import { parseSearchQuery } from "@/lib/search-url";
import { listSideDatasets } from "@/lib/versus";
import { requireUnpriced } from "../auth/require-unpriced";
import { readRecords } from "../records/read-records";
import type { Call, Result } from "./handler";

/** `check` refuses input that would reveal a rate, and `hide` takes the rates out of the answer. */
interface Rule<Name extends OperationName> {
  check?(input: ValidInput<Name>, call: Call): Promise<void>;
  hide?(result: Result<Name>, call: Call): Result<Name> | Promise<Result<Name>>;
}

function forbid(what: string): never {
  throw new Refusal(`Only a planner may ${what}.`, "forbidden");
}

type Link = { createdBy?: string | undefined; listing?: { markup?: number | undefined } | undefined };

/** A client's price and its mark-up together give the net rate. */
const isOwnAndUnpriced = ({ createdBy, listing }: Link, { actor }: Call): boolean =>
  createdBy === actor.name && !listing?.markup;

async function requireOwn({ id }: { id: string }, call: Call): Promise<void> {
  const link = (await readRecords()).get("link", id);
  if (link && !isOwnAndUnpriced(link, call)) forbid("change someone else's link, or one with prices");
}

const AS_IT_IS = {};
const ASKED = { check: (question: ValidInput<"totals">) => requireUnpriced(question) };
const WITH_QUESTION = { check: ({ question }: { question: ValidInput<"totals"> }) => requireUnpriced(question) };

/** All that a presenter may do. An operation that is not listed is refused. */
export const PRESENTER_RULES: { [Name in OperationName]?: Rule<Name> } = {
  datasets: { hide: ({ datasets }) => ({ datasets: datasets.map(({ terms: _terms, ...dataset }) => dataset) }) },
  brands: AS_IT_IS,
  findGroups: AS_IT_IS,
  localUnits: AS_IT_IS,
  vendors: AS_IT_IS,

  rank: {
    // Even with their costs left out, the billboards' order would follow them.
    check: async (request) => (request.limit > 0 ? forbid("rank billboards") : requireUnpriced(request)),
    hide: (ranking) => ({ ...ranking, ranges: { ...ranking.ranges, cost: null } }),
  },
  totals: { ...ASKED, hide: (totals) => ({ ...totals, cost: null, cpm: null, medianCost: null, unknownCost: 0 }) },
  coverage: ASKED,
  coverageCurve: ASKED,
  coverageBreakdown: ASKED,
  uncoveredPlaces: WITH_QUESTION,
  versus: { check: (request) => requireUnpriced(request, listSideDatasets(request)) },

  mapExtent: ASKED,
  mapPlaceExtent: ASKED,
  mapPlaces: WITH_QUESTION,
  mapUncovered: WITH_QUESTION,
  mapMatches: {
    check: async ({ question, columns }) =>
      columns.includes("cost") ? forbid("see rates") : requireUnpriced(question),
  },
  mapVersus: { check: (request) => requireUnpriced(request.question, listSideDatasets(request)) },

  presentablePlans: AS_IT_IS,
  planSummary: AS_IT_IS,
  mapPlan: AS_IT_IS,
  presentAddress: AS_IT_IS,
  readPresentAddress: {
    async hide(result) {
      if ("redirect" in result) return result;
      // A planner's address may hold a budget, prices or a bound on the cost.
      const hidden = toPresentedQuery(result.hidden);
      const { billboards = [], where = [] } = parseSearchQuery(hidden);
      await requireUnpriced({ billboards, filters: where });
      return { hidden };
    },
  },

  links: { hide: ({ links }, call) => ({ links: links.filter((link) => isOwnAndUnpriced(link, call)) }) },
  createLink: {
    async check({ shows, markup }) {
      if (markup) forbid("show prices");
      if ("question" in shows) await requireUnpriced(shows.question, shows.versus && listSideDatasets(shows.versus));
    },
  },
  changeLink: { check: requireOwn },
  revokeLink: { check: requireOwn },
};
