import { z } from "zod";
import { dependentsSchema } from "../dependents";
import { draftSchema, type PlanPage, planSchema, planSourceSchema } from "../plan";
import { clausePriceSchema } from "../plan-clauses";
import { type MatchedIds, pastedIdsSchema, planRequestSchema } from "../plan-request";
import { reviewSchema, revisedSchema } from "../review";
import {
  listedRevisionSchema,
  type PlanChange,
  type PlanComparison,
  type PresentablePlan,
  planIdSchema,
  planNameSchema,
  planRefSchema,
  savedPlanSchema,
  savePlanSchema,
} from "../saved-plan";
import { offsetSchema } from "../search-request";
import { type Contract, screenRead, typed } from "./contract";
import { mapUrl, NEAR_THE_DEMO_BRAND } from "./search";

export const SMALL_BRAND = { ...NEAR_THE_DEMO_BRAND, brands: ["Fernwick Outfitters"] };
const anyRevision = planRefSchema.partial({ revision: true });

export const PLAN_CONTRACTS = {
  plan: {
    permission: "read",
    route: { method: "POST", path: "/v1/plan", takes: "json" },
    input: planRequestSchema,
    output: z.object({ mapUrl, ...draftSchema.shape, ...planSchema.shape }),
    docs: {
      summary: "Spend a budget",
      description:
        "The billboards that cover the most places, or bring the most impressions, within a budget. It books nothing, and keeps the plan for a day as a draft.",
      example: { ...SMALL_BRAND, budget: 5000 },
    },
  },
  clausePrices: {
    permission: "read",
    route: { method: "POST", path: "/v1/plan/clauses", takes: "json" },
    input: z.object({
      source: planSourceSchema,
      only: z.int().min(0).optional().describe("Prices just the clause at this index."),
    }),
    output: z.object({ clauses: z.array(clausePriceSchema) }),
    docs: {
      summary: "Price a plan's clauses",
      description:
        "What the plan would gain without its dates, or without each exclusion or rule. For a revision, the first is what a fresh plan would gain.",
      example: { source: { draft: "$DRAFT" } },
    },
  },
  savePlan: {
    permission: "write",
    route: { method: "POST", path: "/v1/plans", takes: "json" },
    input: savePlanSchema,
    output: planRefSchema,
    docs: {
      summary: "Save a plan",
      description: "Saves a draft, or a copy of a saved plan, as a new plan or as the next revision of one.",
      example: { name: "Spring", source: { draft: "$DRAFT" } },
    },
  },
  plans: {
    permission: "read",
    route: { method: "GET", path: "/v1/plans", takes: "query" },
    input: z.object({}),
    output: z.object({ plans: z.array(savedPlanSchema).describe("Newest first.") }),
    docs: { summary: "List saved plans", description: "The latest revision of each, with its figures.", example: {} },
  },
  savedPlan: {
    permission: "read",
    route: { method: "GET", path: "/v1/plans/plan", takes: "query" },
    input: anyRevision,
    output: z.object({ mapUrl, ...savedPlanSchema.omit({ figures: true }).shape, ...planSchema.shape }),
    docs: {
      summary: "Read a saved plan",
      description: "Its billboards and prices as they were saved, by default in its latest revision.",
      example: { id: "$PLAN" },
    },
  },
  planRevisions: {
    permission: "read",
    route: { method: "GET", path: "/v1/plans/revisions", takes: "query" },
    input: planIdSchema,
    output: z.object({ revisions: z.array(listedRevisionSchema).describe("Newest first.") }),
    docs: {
      summary: "List a plan's revisions",
      description: "Each save or rename has added one.",
      example: { id: "$PLAN" },
    },
  },
  planDependents: {
    permission: "read",
    route: { method: "GET", path: "/v1/plans/dependents", takes: "query" },
    input: planIdSchema,
    output: dependentsSchema.pick({ links: true }),
    docs: {
      summary: "List what depends on a plan",
      description: "The client links that its deletion would end.",
      example: { id: "$PLAN" },
    },
  },
  renamePlan: {
    permission: "write",
    route: { method: "PATCH", path: "/v1/plans", takes: "json" },
    input: planIdSchema.extend({ name: planNameSchema }),
    output: planRefSchema,
    docs: {
      summary: "Rename a plan",
      description: "Saves its latest revision again under the new name.",
      example: { id: "$PLAN", name: "Summer" },
    },
  },
  planReviews: {
    permission: "read",
    route: { method: "GET", path: "/v1/plans/reviews", takes: "query" },
    input: planIdSchema,
    output: z.object({ reviews: z.array(reviewSchema).describe("The latest revision's first.") }),
    docs: {
      summary: "Read a plan's reviews",
      description:
        "What clients have approved, rejected and written, for each link and revision, with names and times.",
      example: { id: "$PLAN" },
    },
  },
  reviseFromReview: {
    permission: "write",
    route: { method: "POST", path: "/v1/plans/revise", takes: "json" },
    input: planIdSchema.extend({
      link: z.string().max(64).optional().describe("Whose review, where several links have rejections."),
      revision: planRefSchema.shape.revision
        .optional()
        .describe("The plan's latest revision. A later one is a conflict."),
    }),
    output: revisedSchema,
    docs: {
      summary: "Revise a plan from its review",
      description:
        "Keeps what the client approved, and replaces what they rejected where that helps. It saves the next revision, which the link then shows.",
      example: { id: "$PLAN" },
    },
  },
  deletePlan: {
    permission: "write",
    route: { method: "DELETE", path: "/v1/plans", takes: "query" },
    input: anyRevision,
    output: z.object({}),
    docs: {
      summary: "Delete a plan",
      description:
        "Deletes all of its revisions and its client links. Given a revision, it is refused if someone has saved a later one.",
      example: { id: "$PLAN" },
    },
  },
  /** The saved plans with no rate, newest first. */
  presentablePlans: screenRead("/plans/presentable", z.object({}), typed<{ plans: PresentablePlan[] }>()),
  /** A good plan at once. Unless it is final, `draftPlan` may find a better one. */
  firstPlan: screenRead("/plan/first", planRequestSchema, draftSchema.extend({ isFinal: z.boolean() })),
  draftPlan: screenRead("/plan/draft", planRequestSchema, draftSchema),
  planPage: screenRead("/plan/page", z.object({ source: planSourceSchema, offset: offsetSchema }), typed<PlanPage>()),
  matchIds: screenRead("/plan/ids", pastedIdsSchema, typed<MatchedIds>()),
  planChanges: screenRead("/plans/changes", planRefSchema, typed<PlanChange[]>()),
  comparePlans: screenRead(
    "/plans/compare",
    z.object({ plans: z.tuple([planRefSchema, planRefSchema]) }),
    typed<PlanComparison>(),
  ),
} satisfies Record<string, Contract>;
