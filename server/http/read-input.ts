import { z } from "zod";
import type { OperationRoute } from "@/lib/contracts/routes";
import { Refusal } from "@/lib/refusal";

/** Holds a plan with the most ids at their longest. */
const MAX_JSON_MB = 32;
/** For routes that need no sign-in. */
const MAX_OPEN_JSON_MB = 1;

/** A request's input, not yet validated. A DELETE may give it either way. */
export async function readInput(request: Request, { method, takes, contract }: OperationRoute): Promise<unknown> {
  const { searchParams } = new URL(request.url);
  const hasBody = Number(request.headers.get("content-length")) > 0 || request.headers.has("transfer-encoding");
  if (takes !== "json" && !(method === "DELETE" && hasBody)) return readQuery(searchParams, contract.input);
  if (searchParams.size > 0) {
    throw new Refusal(
      takes === "json"
        ? "This call takes a JSON body, and no query string."
        : "This call takes a JSON body or a query string, but not both.",
    );
  }
  return readJson(request, contract.permission === "link" ? MAX_OPEN_JSON_MB : MAX_JSON_MB);
}

async function readJson(request: Request, maxMb: number): Promise<unknown> {
  if (!(Number(request.headers.get("content-length") ?? Number.NaN) <= maxMb * 2 ** 20)) {
    throw new Refusal(`The request needs a Content-Length of at most ${maxMb} MB.`);
  }
  return request.json().catch(() => {
    throw new Refusal("The request's body is not JSON.");
  });
}

/** A repeated key becomes a list, which the schema refuses unless it takes one. */
export function readQuery(params: URLSearchParams, { shape }: z.ZodObject): Record<string, unknown> {
  return Object.fromEntries(
    [...new Set(params.keys())].map((key) => {
      const [field, texts] = [unwrap(shape[key]), params.getAll(key)];
      if (field instanceof z.ZodArray) return [key, texts.map((text) => readValue(text, unwrap(field.element)))];
      return [key, texts.length > 1 ? texts : readValue(texts[0] ?? "", field)];
    }),
  );
}

function unwrap(field: z.core.$ZodType | undefined): z.core.$ZodType | undefined {
  const isWrapper = field instanceof z.ZodOptional || field instanceof z.ZodDefault || field instanceof z.ZodNullable;
  return isWrapper ? unwrap(field.unwrap()) : field;
}

/** Text that is not of the field's type stays text, for the schema to refuse. `Number` alone would read a blank as 0. */
function readValue(text: string, field: z.core.$ZodType | undefined): unknown {
  if (field instanceof z.ZodNumber && /^-?\d+(\.\d+)?(e[+-]?\d+)?$/i.test(text)) return Number(text);
  if (field instanceof z.ZodBoolean && (text === "true" || text === "false")) return text === "true";
  return text;
}
