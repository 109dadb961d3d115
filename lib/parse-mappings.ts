import { ALL_ROLES } from "./import-options";
import { Refusal } from "./refusal";

/** Reads mappings such as "id=Site ID". */
export function parseMappings(mappings: string[] = []): Record<string, string> {
  const entries = mappings.map((mapping) => {
    const [field = "", ...header] = mapping.split("=");
    if (header.length === 0) throw new Refusal(`--map takes FIELD=HEADER, as in --map "id=Site ID", not "${mapping}".`);
    const name = field.toLowerCase().replace(/[\s_-]/g, "");
    const role = ALL_ROLES.find((each) => each.toLowerCase() === name);
    if (!role) throw new Refusal(`--map takes the fields ${ALL_ROLES.join(", ")}.`);
    return [role, header.join("=").trim()];
  });
  return Object.fromEntries(entries);
}
