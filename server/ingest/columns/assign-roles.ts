import { currencyIn } from "@/lib/currency";
import { type AddressRole, listRoles, type ReadOptions, type Role } from "@/lib/import-options";
import type { Ambiguity } from "@/lib/import-report";
import { countDays } from "@/lib/period";
import type { ColumnEvidence } from "./column-evidence";
import { periodIn, scaleIn } from "./header-units";
import * as amounts from "./weigh-amounts";
import * as side from "./weigh-side-columns";
import * as text from "./weigh-text";

export type NamedRole = Exclude<Role, "lat" | "lon" | "point" | AddressRole>;
/** One column for each role, but for set-up costs, which are summed, and signs of closure, of which any will do. */
export type RoleColumns = Partial<Record<NamedRole, number[]>>;

const WEIGHERS: Record<NamedRole, (column: ColumnEvidence) => number> = {
  id: text.weighId,
  name: text.weighName,
  market: text.weighMarket,
  format: text.weighFormat,
  vendor: text.weighVendor,
  brand: text.weighBrand,
  category: text.weighCategory,
  unit: text.weighUnit,
  facing: text.weighFacing,
  size: text.weighSize,
  photo: text.weighPhoto,
  reach: amounts.weighReach,
  cost: amounts.weighCost,
  setupCost: amounts.weighSetupCost,
  availability: side.weighAvailability,
  availableFrom: side.weighAvailableFrom,
  availableTo: side.weighAvailableTo,
  costPeriod: (column) => side.weighPeriodColumn(column, "cost"),
  reachPeriod: (column) => side.weighPeriodColumn(column, "reach"),
  currency: side.weighCurrency,
  status: side.weighStatus,
};

const isNamedRole = (role: Role): role is NamedRole => role in WEIGHERS;

/** A column that scores less is blank throughout the sample. */
const WITH_VALUES = 13;
/** A period column that scores more names its amount. */
const NAMED_PERIOD = 100;

interface Candidate {
  role: NamedRole;
  column: ColumnEvidence;
  score: number;
}

/** Gives each role that the user has not chosen its best column, the surest matches first. */
export function assignRoles(
  free: ColumnEvidence[],
  all: ColumnEvidence[],
  chosen: RoleColumns,
  options: ReadOptions,
): { roles: RoleColumns; doubt: Ambiguity | undefined } {
  const candidates = listRoles(options.kind)
    .filter(isNamedRole)
    .filter((role) => !chosen[role])
    .flatMap((role) => free.map((column): Candidate => ({ role, column, score: WEIGHERS[role](column) })))
    .filter(({ score }) => score > 0);
  for (const each of candidates)
    if (each.role === "cost" && options.currency && currencyIn(each.column.caption) === options.currency) each.score++;
  candidates.sort((a, b) => b.score - a.score || a.column.index - b.column.index);

  const roles = { ...chosen };
  const taken = new Set<ColumnEvidence>();
  const assign = ({ role, column }: Candidate): void => {
    if (roles[role] || taken.has(column)) return;
    const rivals = candidates
      .filter((each) => each.role === role && !taken.has(each.column))
      .map((each) => each.column);
    const columns = role === "setupCost" ? amounts.chooseSetupParts(rivals) : role === "status" ? rivals : [column];
    roles[role] = columns.map(({ index }) => index).sort((a, b) => a - b);
    for (const each of columns) taken.add(each);
  };
  const isLoose = ({ role, score }: Candidate): boolean => role.endsWith("Period") && score < NAMED_PERIOD;
  for (const candidate of candidates) if (!isLoose(candidate)) assign(candidate);

  // A bare "Period" is the reach's if it follows it, and else the cost's. Beside a "4 Week Rate" it is a booking's length.
  for (const candidate of candidates.filter(isLoose)) {
    const field = roles.reach?.[0] === candidate.column.index - 1 || !roles.cost?.length ? "reach" : "cost";
    const amount = all[roles[field]?.[0] ?? -1];
    if (candidate.role === `${field}Period` && amount && !periodIn(amount.caption)) assign(candidate);
  }
  if (!roles.id && roles.unit) roles.id = roles.unit;
  const hasPeriod = !!options.costPeriod || !!roles.costPeriod?.length;
  const doubt = findDoubt("cost", candidates, roles, hasPeriod) ?? findDoubt("reach", candidates, roles, true);
  return { roles, doubt };
}

function findDoubt(
  role: "reach" | "cost",
  candidates: Candidate[],
  roles: RoleColumns,
  hasPeriod: boolean,
): Ambiguity | undefined {
  const best = candidates.find((each) => each.role === role && each.column.index === roles[role]?.[0]);
  if (!best || best.score < WITH_VALUES) return undefined;
  const choose = (label: string, header: string): Ambiguity["choices"][number] => ({
    label,
    options: { map: { [role]: header } },
  });
  const rivals = candidates.filter(
    (each) => each.role === role && each.score === best.score && differs(each.column, best.column),
  );
  const names = [best, ...rivals].map(({ column }) => column.name);
  if (rivals.length > 0)
    return {
      question: `${names.map((name) => `"${name}"`).join(" or ")} could be the ${role}, and they differ. Which is it?`,
      choices: names.map((name) => choose(name, name)),
    };
  if (hasPeriod || !amounts.isBookingTotal(best.column)) return undefined;
  return {
    question: `"${best.column.name}" looks like the price of a whole booking, and the file has no other rate. Is it the cost?`,
    choices: [choose("Yes, of four weeks unless another period is chosen", best.column.name), choose("No", "")],
  };
}

/** By more than rounding, once both are in the same period and scale. */
function differs(a: ColumnEvidence, b: ColumnEvidence): boolean {
  const findFactor = ({ caption }: ColumnEvidence): number => scaleIn(caption) / countDays(periodIn(caption) ?? "day");
  const ratio = findFactor(a) / findFactor(b);
  return a.amounts.some((amount, row) => {
    const other = b.amounts[row];
    return amount && other ? Math.abs((amount * ratio) / other - 1) > 0.02 : !amount !== !other;
  });
}
