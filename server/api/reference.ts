import { z } from "zod";
import type { ApiReference, FieldReference } from "@/lib/api-reference";
import { PUBLIC_ROUTES, type PublicRoute } from "@/lib/contracts/routes";
import { FAILURES, REPEATS } from "./openapi";

type JsonSchema = z.core.JSONSchema.JSONSchema;

/** What the examples take from earlier answers. */
const VARIABLES = {
  DRAFT: "the draft of a solved plan",
  PLAN: "a saved plan's id",
  LINK: "a client link's id",
};

/** The API as people read it, with examples for the app at `origin`. */
export function apiReference(origin: string): ApiReference {
  const calls = PUBLIC_ROUTES.map((route) => {
    const { name, method, path, summary, description, takes, contract } = route;
    const { input, output, permission } = contract;
    const example = writeCommand(route, origin);
    const notes = Object.entries(VARIABLES)
      .filter(([variable]) => example.includes(`$${variable}`))
      .map(([variable, meaning]) => `In the example, ${variable} holds ${meaning}.`);
    return {
      ...{ id: name, method, path, summary, example },
      description: [description, ...(permission === "write" ? [REPEATS] : []), ...notes].join(" "),
      inputTitle: takes === "json" ? "JSON body" : "Query string",
      input: listFields(z.toJSONSchema(input, { io: "input" })).sort(
        (a, b) => Number(b.isRequired) - Number(a.isRequired),
      ),
      output: typeof output === "string" ? undefined : listFields(z.toJSONSchema(output)),
    };
  });
  return { calls, failures: FAILURES };
}

function listFields(schema: JsonSchema): FieldReference[] {
  const { properties = {}, required = [] } = (schema.items || schema) as JsonSchema;
  return Object.entries(properties as Record<string, JsonSchema>).map(([name, field]) => {
    const usual =
      ["string", "number"].includes(typeof field.default) && field.default !== "" ? `By default ${field.default}.` : "";
    return {
      name,
      type: describeType(field),
      isRequired: required.includes(name),
      description: [field.description, usual].filter(Boolean).join(" "),
      fields: listFields(field),
    };
  });
}

function describeType({ type, anyOf, items, enum: values }: JsonSchema): string {
  if (values) return values.map((value) => JSON.stringify(value)).join(" | ");
  if (anyOf) return anyOf.map(describeType).join(" | ");
  return items ? `${describeType(items as JsonSchema)}[]` : [type].flat().join(" | ");
}

function writeCommand({ method, path, takes, example, contract }: PublicRoute, origin: string): string {
  const query = takes === "json" ? "" : String(new URLSearchParams(example as Record<string, string>));
  const body = { json: `--json ${quote(JSON.stringify(example))}`, file: "--upload-file grid.csv", query: "" }[takes];
  const lines = [
    `curl -X ${method} ${quote(`${origin}${path}${query && `?${query.replaceAll("%24", "$")}`}`)}`,
    '-H "Authorization: Bearer $NEARBOARD_TOKEN"',
    body,
    contract.output === "file" && `--output export.${example.format}`,
  ];
  return lines.filter(Boolean).join(" \\\n  ");
}

/** One word for a shell, in which only the variables expand. */
function quote(text: string): string {
  const parts = text.split(new RegExp(`(\\$(?:${Object.keys(VARIABLES).join("|")}))`)).filter(Boolean);
  return parts.map((part) => (part.startsWith("$") ? `"${part}"` : `'${part.replaceAll("'", "'\\''")}'`)).join("");
}
