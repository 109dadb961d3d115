import { isAddressRole, listRoles, POSITION_ROLES, type ReadOptions, SUM_SIGN } from "@/lib/import-options";
import type { StoredDataset } from "../datasets/catalogue";
import { hasReadingChoice } from "../datasets/remembered-readings";
import type { Choices } from "../records/record-types";
import { addChoices, findHeaders, PERIODS, yieldTo } from "./choices";
import { findLastReading } from "./last-reading";
import type { OpenedSource } from "./opened-source";
import { storedTable } from "./stored-table";

/** Opens a stored dataset with its last reading as the default choices, so that changing nothing changes nothing. */
export async function reopenDataset(dataset: StoredDataset, request: ReadOptions): Promise<OpenedSource> {
  const reading = await findLastReading(dataset);
  const { headers, columns } = reading;
  const { sheet, brand, vendor, currency, strays, hiddenRows } = reading.choices;
  // Parts of an address are recognised anew in a dataset that has never been looked up.
  const roles = listRoles(dataset.kind).filter(
    (role) => columns[role] || !(POSITION_ROLES.includes(role) || (isAddressRole(role) && !dataset.addresses)),
  );
  const owner: Choices = { sheet, brand, vendor, currency, strays, hiddenRows };
  const earlier: Choices = request.fresh ? owner : { ...reading.choices };
  const defaults: Choices = {
    ...earlier,
    map: request.fresh ? {} : Object.fromEntries(roles.map((role) => [role, columns[role] ?? ""])),
    // Imports that recorded no reading did not reject strays.
    ...(!dataset.reading && { strays: "keep" }),
  };
  for (const [field, period] of PERIODS) {
    const asked = request.map[field];
    const isSameColumn = asked === undefined || findHeaders(headers, asked)?.join(SUM_SIGN) === columns[field];
    if (!isSameColumn || request.map[period]) [defaults[period], earlier[period]] = [undefined, undefined];
    else if (!request.fresh && !(request.map[period] ?? columns[period])) defaults[period] = reading[period];
    // A stored cost is a bare number, without the sign or the format that gave its currency.
    if (field === "cost" && isSameColumn && !request.fresh) defaults.currency = reading.currency || undefined;
  }
  const used = yieldTo(request, defaults, headers);
  // A role whose column was taken has none, rather than the next best.
  for (const role of roles)
    if (!request.fresh && !POSITION_ROLES.includes(role) && request.map[role] === undefined)
      used.map = { [role]: "", ...used.map };
  return {
    table: await storedTable(dataset, reading),
    options: addChoices(request, used),
    choices: addChoices(request, yieldTo(request, earlier, headers)),
    source: dataset.source,
    placements: dataset.placements,
    stored: { dataset, reading, keepsCurrency: request.currency === undefined },
    remembers: !!request.fresh || hasReadingChoice(request),
  };
}
