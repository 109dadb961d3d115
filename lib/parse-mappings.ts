import { Refusal } from "./refusal";

/** Reads mappings such as "id=Site ID". */
export function parseMappings(mappings: string[] = []): Record<string, string> {
  const entries = mappings.map((mapping) => {
    const [field = "", ...header] = mapping.split("=");
    if (header.length === 0) throw new Refusal(`--map takes FIELD=HEADER, as in --map "id=Site ID", not "${mapping}".`);
    return [field.trim().toLowerCase(), header.join("=").trim()];
  });
  return Object.fromEntries(entries);
}
