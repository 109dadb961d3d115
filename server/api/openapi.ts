import { z } from "zod";
import { createDocument, type ZodOpenApiOperationObject, type ZodOpenApiPathsObject } from "zod-openapi";
import { type RefusalCode, STATUS_OF } from "@/lib/refusal";
import type { Operation } from "./operation";
import { API_ROOT, OPERATIONS } from "./operations";

export const FAILURES = {
  400: "The request is at fault, or passes a limit. The message says how.",
  401: "The token is missing or wrong.",
  404: "There is no such dataset, brand, category or call.",
  409: "The snapshot's rows have been replaced. Ask again without it.",
  429: "Nearboard is busy, or the token was guessed wrongly too often. Try again later.",
  503: "The server is at fault, as when ClickHouse or a shard does not answer. The message says how.",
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
      code: z.enum(Object.keys(STATUS_OF) as RefusalCode[]),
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

function entryOf(
  operationId: string,
  { summary, description, takes, input, output, example }: Operation,
): ZodOpenApiOperationObject {
  const failures = Object.entries(FAILURES).map(([status, meaning]) => [
    status,
    { description: meaning, content: asJson(failureSchema) },
  ]);
  return {
    ...{ operationId, summary, description },
    ...(takes === "json"
      ? { requestBody: { required: true, content: asJson(input, example) } }
      : { requestParams: { query: input } }),
    ...(takes === "file" && {
      requestBody: {
        required: true,
        content: { "application/octet-stream": { schema: { type: "string", format: "binary" } } },
      },
    }),
    responses: {
      200: {
        description: "The answer.",
        content: output === "csv" ? { "text/csv": { schema: { type: "string" } } } : asJson(output),
      },
      ...Object.fromEntries(failures),
    },
  };
}

export function openApiDocument(): ReturnType<typeof createDocument> {
  const paths: ZodOpenApiPathsObject = {};
  for (const [id, operation] of Object.entries<Operation>(OPERATIONS)) {
    paths[operation.path] = { ...paths[operation.path], [operation.method.toLowerCase()]: entryOf(id, operation) };
  }
  return createDocument(
    {
      openapi: "3.1.0",
      info: { title: "Nearboard", version: "1", description: "The best billboards near a brand's shops, exactly." },
      servers: [{ url: API_ROOT }],
      security: [{ token: [] }],
      components: {
        securitySchemes: {
          token: { type: "http", scheme: "bearer", description: "NEARBOARD_TOKEN, where one is set." },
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
