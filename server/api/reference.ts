import { z } from "zod";
import type { ApiReference, FieldReference } from "@/lib/api-reference";
import { FAILURES } from "./openapi";
import type { Operation } from "./operation";
import { API_ROOT, OPERATIONS } from "./operations";

type JsonSchema = z.core.JSONSchema.JSONSchema;

/** The API as people read it, with examples for the app at `origin`. */
export function apiReference(origin: string): ApiReference {
  const calls = Object.entries<Operation>(OPERATIONS).map(([id, operation]) => {
    const { method, path, summary, description, takes, input, output } = operation;
    return {
      ...{ id, method, summary, description },
      path: API_ROOT + path,
      inputTitle: takes === "json" ? "JSON body" : "Query string",
      input: fieldsOf(z.toJSONSchema(input, { io: "input" })).sort(
        (a, b) => Number(b.isRequired) - Number(a.isRequired),
      ),
      output: output === "csv" ? undefined : fieldsOf(z.toJSONSchema(output)),
      example: commandOf(operation, origin),
    };
  });
  return { calls, failures: FAILURES };
}

function fieldsOf(schema: JsonSchema): FieldReference[] {
  const { properties = {}, required = [] } = (schema.items || schema) as JsonSchema;
  return Object.entries(properties as Record<string, JsonSchema>).map(([name, field]) => {
    const usual =
      ["string", "number"].includes(typeof field.default) && field.default !== "" ? `By default ${field.default}.` : "";
    return {
      name,
      type: typeOf(field),
      isRequired: required.includes(name),
      description: [field.description, usual].filter(Boolean).join(" "),
      fields: fieldsOf(field),
    };
  });
}

function typeOf({ type, anyOf, items, enum: values }: JsonSchema): string {
  if (values) return values.map((value) => JSON.stringify(value)).join(" | ");
  if (anyOf) return anyOf.map(typeOf).join(" | ");
  return items ? `${typeOf(items as JsonSchema)}[]` : [type].flat().join(" | ");
}

function commandOf({ method, path, takes, example }: Operation, origin: string): string {
  const query = takes === "json" ? "" : String(new URLSearchParams(example as Record<string, string>));
  const body = { json: `--json '${JSON.stringify(example)}'`, file: "--upload-file grid.csv", query: "" }[takes];
  const lines = [
    `curl -X ${method} '${origin}${API_ROOT}${path}${query && `?${query}`}'`,
    '-H "Authorization: Bearer $NEARBOARD_TOKEN"',
    body,
  ];
  return lines.filter(Boolean).join(" \\\n  ");
}
