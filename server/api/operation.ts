import type { z } from "zod";
import { validate } from "@/lib/validate";
import type { ExportFile } from "../export/export-file";
import type { InputFile } from "../ingest/input-file";

export interface Caller {
  /** The app's address as the caller knows it, for links to the map. */
  origin: string;
  signal: AbortSignal;
  /** The file that came with the call. */
  receiveFile?(name: string): Promise<InputFile>;
}

type Output = z.ZodObject | "csv";
type Answer<Shape extends Output> = Shape extends z.ZodObject ? z.output<Shape> : ExportFile;

/** One call of the API. Its route, its OpenAPI entry and its assistant's tool all come from this. */
export interface Operation<Input extends z.ZodObject = z.ZodObject, Shape extends Output = Output> {
  method: "GET" | "POST" | "PATCH" | "DELETE";
  /** Below `/api/v1`. */
  path: string;
  summary: string;
  description: string;
  /** The input is a JSON body, a query string, or a query string beside a file. */
  takes: "json" | "query" | "file";
  input: Input;
  output: Shape;
  example: Record<string, unknown>;
  run(input: unknown, caller: Caller): Promise<Answer<Shape>>;
}

/** An unknown key is refused, since a misspelt `brands` would otherwise search every place. */
export function operation<Input extends z.ZodObject, Shape extends Output>({
  run,
  ...about
}: Omit<Operation<Input, Shape>, "run"> & {
  run(input: z.output<Input>, caller: Caller): Promise<Answer<Shape>>;
}): Operation<Input, Shape> {
  const input = about.input.strict() as unknown as Input;
  return { ...about, input, run: async (given, caller) => run(validate(input, given), caller) };
}
