import { ALL_ROLES } from "./import-options";
import { Refusal } from "./refusal";

/** Reads mappings such as "id=Site ID". */
export function parseMappings(mappings: string[] = []): Record<string, string> {
  const entries = mappings.map((mapping) => {
    const [field = "", ...header] = mapping.split("=");
    if (header.length === 0) throw new Refusal(`--map takes FIELD=HEADER, as in --map "id=Site ID", not "${mapping}".`);
    const name = field.toLowerCase().replace(/[\s_-]/g, "");
    return [ALL_ROLES.find((role) => role.toLowerCase() === name) ?? name, header.join("=").trim()];
  });
  return Object.fromEntries(entries);
}
