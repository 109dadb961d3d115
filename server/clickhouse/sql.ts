import { clusterName } from "./cluster-name";

interface Parameter {
  type: string;
  value: unknown;
}

/** A piece of SQL. Values enter it only as typed parameters, so pieces nest safely. */
export interface Sql {
  readonly parts: readonly (string | Parameter)[];
}

export function sql(text: TemplateStringsArray, ...pieces: Sql[]): Sql {
  // A loop, since a search builds thousands of pieces and `flatMap` is far slower.
  const parts: (string | Parameter)[] = [];
  for (const [index, chunk] of text.entries()) {
    parts.push(chunk);
    for (const part of pieces[index]?.parts ?? []) parts.push(part);
  }
  return { parts };
}

/** A value, sent beside the query as `{name:Type}`. */
export function param(type: string, value: unknown): Sql {
  return { parts: [{ type, value }] };
}

/** Text written by the program itself, such as a column's name. Never a user's. */
export function trusted(text: string): Sql {
  return { parts: [text] };
}

export function joinSql(pieces: Sql[], separator: string): Sql {
  return { parts: pieces.flatMap((piece, index) => (index === 0 ? piece.parts : [separator, ...piece.parts])) };
}

export function allOf(...conditions: (Sql | undefined)[]): Sql {
  const given = conditions.filter((condition) => condition !== undefined);
  // A lone condition stays the same object, which shows that nothing has narrowed it.
  if (given.length === 1) return given[0] as Sql;
  return given.length === 0
    ? sql`1`
    : joinSql(
        given.map((condition) => sql`(${condition})`),
        " AND ",
      );
}

/**
 * On a cluster, a subquery after IN must be run once and sent to the shards. ClickHouse's own setting for
 * that misses nested ones. Only the program's text is rewritten, never a value.
 */
function partsToSend({ parts }: Sql): Sql["parts"] {
  if (!clusterName()) return parts;
  const joined: (string | Parameter)[] = [];
  for (const part of parts) {
    const last = joined.at(-1);
    if (typeof part === "string" && typeof last === "string") joined[joined.length - 1] = last + part;
    else joined.push(part);
  }
  return joined.map((part) =>
    typeof part === "string" ? part.replace(/(?<!GLOBAL (NOT )?)\b(NOT )?IN \(\s*SELECT\b/g, "GLOBAL $&") : part,
  );
}

export interface RenderedSql {
  query: string;
  query_params: Record<string, unknown>;
}

export function render(query: Sql): RenderedSql {
  const names = new Map<string, string>();
  const values: Record<string, unknown> = {};
  const chunks = partsToSend(query).map((part) => {
    if (typeof part === "string") return part;
    const identity = `${part.type} ${JSON.stringify(part.value)}`;
    const name = names.get(identity) ?? `p${names.size}`;
    names.set(identity, name);
    values[name] = part.value;
    return `{${name}:${part.type}}`;
  });
  return { query: chunks.join(""), query_params: values };
}

/** The query with its values written in, to be shown and pasted. Nearboard itself runs only the rendered form. */
export function inline(query: Sql): string {
  const literal = (value: unknown): string =>
    Array.isArray(value)
      ? `[${value.map(literal).join(", ")}]`
      : typeof value === "string"
        ? `'${value.replace(/[\\']/g, "\\$&")}'`
        : String(value);
  return partsToSend(query)
    .map((part) =>
      typeof part === "string"
        ? part
        : part.type === "String"
          ? literal(part.value)
          : `CAST(${literal(part.value)} AS ${part.type})`,
    )
    .join("");
}
