import { z } from "zod";
import {
  createDocument,
  type ZodOpenApiContentObject,
  type ZodOpenApiOperationObject,
  type ZodOpenApiPathsObject,
} from "zod-openapi";
import { type Contract, MAX_IDEMPOTENCY_KEY } from "@/lib/contracts/contract";
import { PUBLIC_ROOT, PUBLIC_ROUTES, type PublicRoute } from "@/lib/contracts/routes";
import { type RefusalCode, STATUS_BY_CODE } from "@/lib/refusal";

export const FAILURES = {
  400: "The request is at fault, or passes a limit. The message says how.",
  401: "The token is missing, wrong or revoked.",
  403: "The token is read-only, or the role does not allow it.",
  404: "There is no such dataset, point, plan, link, brand, category or call.",
  409: "With the code stale, a snapshot, version or draft is out of date: ask again. With conflict, another change stands in the way.",
  429: "Nearboard is busy, or the token was guessed wrongly too often. Try again later.",
  500: "Nearboard is at fault, and its log has the details. Trying again is unlikely to help.",
  503: "ClickHouse or a shard does not answer, or the disk is full. The message says whether to try again.",
};

const ambiguitySchema = z
  .object({
    question: z.string(),
    choices: z.array(z.object({ label: z.string(), options: z.record(z.string(), z.unknown()) })),
  })
  .describe("For a file that can be read in several ways. Send it again with one choice's options.");

const failureSchema = z
  .object({
    error: z.object({
      message: z.string(),
      code: z.enum(Object.keys(STATUS_BY_CODE) as RefusalCode[]),
      ambiguity: ambiguitySchema.optional(),
    }),
  })
  .meta({ id: "Failure" });

const asJson = (
  schema: z.ZodType,
  example?: object,
): { "application/json": { schema: z.ZodType; example?: object } } => ({
  "application/json": { schema, ...(example && { example }) },
});

export const REPEATS =
  "A repeat within a day, with the same Idempotency-Key header and the same input, changes nothing more.";

const repeatHeaderSchema = z.object({
  "Idempotency-Key": z
    .string()
    .max(MAX_IDEMPOTENCY_KEY)
    .optional()
    .describe(`A random text for each change, such as a UUID. ${REPEATS}`),
});

const BYTES = { schema: { type: "string", format: "binary" } } as const;

function describeOutput(output: Contract["output"]): ZodOpenApiContentObject {
  if (output === "csv") return { "text/csv": { schema: { type: "string" } } };
  return typeof output === "string" ? { "*/*": BYTES } : asJson(output);
}

function describeRoute({
  name,
  summary,
  description,
  takes,
  example,
  contract,
}: PublicRoute): ZodOpenApiOperationObject {
  const input = contract.input.strict();
  const failures = Object.entries(FAILURES).map(([status, meaning]) => [
    status,
    { description: meaning, content: asJson(failureSchema) },
  ]);
  return {
    ...{ operationId: name, summary, description },
    requestParams: {
      ...(takes !== "json" && { query: input }),
      ...(contract.permission === "write" && { header: repeatHeaderSchema }),
    },
    ...(takes !== "query" && {
      requestBody: {
        required: true,
        content: takes === "json" ? asJson(input, example) : { "application/octet-stream": BYTES },
      },
    }),
    responses: {
      200: { description: "The answer.", content: describeOutput(contract.output) },
      ...Object.fromEntries(failures),
    },
  };
}

export function openApiDocument(): ReturnType<typeof createDocument> {
  const paths: ZodOpenApiPathsObject = {};
  for (const route of PUBLIC_ROUTES) {
    const path = route.path.slice(PUBLIC_ROOT.length);
    paths[path] = { ...paths[path], [route.method.toLowerCase()]: describeRoute(route) };
  }
  return createDocument(
    {
      openapi: "3.1.0",
      info: { title: "Nearboard", version: "1", description: "The best billboards near a brand's shops, exactly." },
      servers: [{ url: PUBLIC_ROOT }],
      security: [{ token: [] }],
      components: {
        securitySchemes: {
          token: { type: "http", scheme: "bearer", description: "A token from the Team page, or NEARBOARD_TOKEN." },
        },
      },
      paths,
    },
    {
      // Answers may gain fields, which must not break a generated client.
      override({ jsonSchema, io }) {
        if (io === "output" && jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
      },
    },
  );
}
