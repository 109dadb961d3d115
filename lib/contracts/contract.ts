import { z } from "zod";

/**
 * `read` and `write` are a planner's, and `admin` is for people, tokens and the log. `link` is open to whoever has the
 * client link whose token is in the input. `host` touches the machine's files, so only a command may use it.
 */
export type Permission = "read" | "write" | "admin" | "link" | "host";

export const MAX_IDEMPOTENCY_KEY = 255;

export interface Route {
  method: "GET" | "POST" | "PATCH" | "DELETE";
  /** Below `/api`. Those below `/v1` are the public API. */
  path: string;
  /** The input is a JSON body, a query string, or a query string beside a file. */
  takes: "json" | "query" | "file";
}

/** What one operation takes, gives and demands, for every way of calling it. */
export interface Contract {
  permission: Permission;
  input: z.ZodObject;
  /** JSON of this shape, or a download. */
  output: z.ZodType | "csv" | "file";
  /** Absent where only a page, the ranking action or a command calls it. */
  route?: Route;
  /** For the OpenAPI document, the reference page and the assistant's tools. */
  docs?: { summary: string; description: string; example: Record<string, unknown> };
}

/** An output that is not documented field by field. The compiler holds its handler and its callers to the type. */
export const typed = <Value>(): z.ZodType<Value> => z.custom<Value>();

/** A read that only the screen makes, and so may change freely. */
export function screenRead<Input extends z.ZodObject, Output extends z.ZodType>(
  path: string,
  input: Input,
  output: Output,
): { permission: "read"; route: Route; input: Input; output: Output } {
  return { permission: "read", route: { method: "POST", path, takes: "json" }, input, output };
}
