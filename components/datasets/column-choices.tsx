import { Fragment, type ReactNode, useState } from "react";
import { shareColumn } from "@/lib/change-options";
import { FIELDS, isOfferField } from "@/lib/fields";
import {
  ADDRESS_ROLES,
  isAddressRole,
  listRoles,
  POSITION_ROLES,
  type ReadOptions,
  ROLE_LABELS,
  type Role,
  takesSeveralColumns,
} from "@/lib/import-options";
import type { ReadingSummary } from "@/lib/import-report";
import type { Period } from "@/lib/period";
import { Disclosure } from "../ui/disclosure";
import { Labelled } from "../ui/labelled";
import { ColumnSelect, SumSelect } from "./column-select";
import { CurrencySelect } from "./currency-select";
import { describePeriod } from "./describe-period";
import { getOwner, OWNER_FIELDS, type Task } from "./import-task";
import { useImporter } from "./importer-context";

const PERIODS: Period[] = ["day", "week", "2weeks", "4weeks", "month", "year"];

/** The recognised columns, periods and currency, each of which can be corrected. */
export function ColumnChoices({ task }: { task: Task }): ReactNode {
  const { choose } = useImporter().imports;
  const [showsAll, setShowsAll] = useState(false);
  const { kind, preview, options, isLoading } = task;
  if (!preview?.headers.length) return null;
  const { reading } = preview;
  // A choice shows at once, and what the server made of it when that arrives.
  const getColumn = (role: Role): string => {
    const [chosen, read] = [options.map?.[role], reading?.columns[role]];
    return (isLoading ? (chosen ?? read) : (read ?? chosen)) ?? "";
  };

  function chooseColumn(role: Role, header: string): void {
    if (role === "lat" || role === "lon") {
      // Taking the other coordinate's column swaps the two.
      const other = role === "lat" ? "lon" : "lat";
      choose(task, { map: { [role]: header, [other]: getColumn(getColumn(other) === header ? role : other) } });
    } else if (role === "point") choose(task, { map: { point: header || undefined } });
    else choose(task, { map: shareColumn(role, header, getColumn) });
  }

  const withoutColumn: Partial<Record<Role, string>> = {
    id: "None: use line numbers",
    ...((getColumn("availableFrom") || getColumn("availableTo")) && { availability: "From the dates below" }),
  };

  const showRole = (role: Role): ReactNode => {
    const Select = takesSeveralColumns(role) ? SumSelect : ColumnSelect;
    return (
      <Fragment key={role}>
        <Select
          label={ROLE_LABELS[role]}
          none={withoutColumn[role]}
          preview={preview}
          value={getColumn(role)}
          onChange={(header) => chooseColumn(role, header)}
        />
        {reading && <RoleDetails task={task} role={role} reading={reading} />}
      </Fragment>
    );
  };

  const roles = listRoles(kind);
  const positions = POSITION_ROLES.filter((role) =>
    role === "point" ? showsAll || !getColumn("lat") : showsAll || !getColumn("point"),
  );
  const showsAddress = showsAll || !!getColumn("address") || !positions.some(getColumn);
  const offers = roles.filter(isOfferField);
  const sides = roles.filter((role) => !(role in FIELDS) && !isAddressRole(role) && !POSITION_ROLES.includes(role));
  const shownSides = sides.filter((role) => showsAll || getColumn(role));
  return (
    <>
      <h3 className="eyebrow pt-2">Columns</h3>
      {roles.filter((role) => role in FIELDS && !isOfferField(role)).map(showRole)}
      <h3 className="eyebrow pt-2">Position</h3>
      {positions.map(showRole)}
      {showsAddress && <h3 className="eyebrow pt-2">Address, for rows with no position</h3>}
      {showsAddress && ADDRESS_ROLES.map(showRole)}
      {offers.length > 0 && <h3 className="eyebrow pt-2">Offer</h3>}
      {offers.map(showRole)}
      {shownSides.length > 0 && <h3 className="eyebrow pt-2">Other columns</h3>}
      {shownSides.map(showRole)}
      <Disclosure isOpen={showsAll} onChange={setShowsAll}>
        More kinds of column
      </Disclosure>
    </>
  );
}

/** The choices that go with a role's column, or stand in for it. */
function RoleDetails({ task, role, reading }: { task: Task; role: Role; reading: ReadingSummary }): ReactNode {
  const { choose, update } = useImporter().imports;
  const { kind, options } = task;
  if (!reading.columns[role]) {
    return (
      role === OWNER_FIELDS[kind] && (
        <Labelled label={`${ROLE_LABELS[role]} of all`}>
          <input
            className="field"
            placeholder="Type a name, if you like"
            maxLength={1000}
            value={getOwner(task) ?? ""}
            onChange={({ target }) => update(task, { owner: target.value })}
          />
        </Labelled>
      )
    );
  }
  if (role === "point") {
    return (
      <Labelled label="In the order">
        <select
          className="field"
          value={options.order ?? task.preview?.remembered?.order ?? ""}
          onChange={({ target }) => choose(task, { order: (target.value || undefined) as ReadOptions["order"] })}
        >
          <option value="">As recognised</option>
          <option value="lat-lon">Latitude, longitude</option>
          <option value="lon-lat">Longitude, latitude</option>
        </select>
      </Labelled>
    );
  }
  if (role !== "reach" && role !== "cost") return null;
  const option = `${role}Period` as const;
  const period = options[option] ?? reading[option];
  return (
    <>
      {(options[option] || !reading.columns[option]) && (
        <Labelled label={`${ROLE_LABELS[role]} covers`}>
          <select className="field" value={period} onChange={({ target }) => choose(task, { [option]: target.value })}>
            {[...new Set([...PERIODS, period])].map((each) => (
              <option key={each} value={each}>
                {describePeriod(each)}
              </option>
            ))}
          </select>
        </Labelled>
      )}
      {reading.assumedPeriods?.includes(role) && (
        <p className="pl-28 text-xs text-warn">Assumed, since the file names no period.</p>
      )}
      {role === "cost" && (
        <Labelled label="Currency">
          <CurrencySelect
            value={options.currency ?? reading.currency}
            onChange={({ target }) => choose(task, { currency: target.value })}
          />
        </Labelled>
      )}
    </>
  );
}
