import type { ReactNode } from "react";
import { listRoles, type Period, type ReadOptions, ROLE_LABELS, type Role } from "@/lib/import-options";
import type { ImportPreview } from "@/lib/import-preview";
import { Labelled } from "../ui/labelled";
import { CurrencySelect } from "./currency-select";

interface ColumnChoicesProps {
  preview: ImportPreview;
  options: ReadOptions;
  onChange(options: Partial<ReadOptions>): void;
}

const PERIODS: Period[] = ["day", "week", "2weeks", "4weeks", "month", "year"];

/** The guessed columns, periods and currency, each of which can be corrected. */
export function ColumnChoices({
  preview: { headers, examples, reading },
  options,
  onChange,
}: ColumnChoicesProps): ReactNode {
  if (!reading) return null;
  const { columns } = reading;

  function choose(field: Role, header: string): void {
    const { lat: _lat, lon: _lon, point: _point, ...others } = options.map;
    if (field === "point") onChange({ map: header ? { ...others, point: header } : others });
    else if (field !== "lat" && field !== "lon") onChange({ map: { ...options.map, [field]: header } });
    else {
      // Taking the other coordinate's column swaps the two.
      const other = field === "lat" ? "lon" : "lat";
      const partner = options.map[other] ?? columns[other];
      onChange({ map: { ...others, [field]: header, [other]: (partner === header ? columns[field] : partner) ?? "" } });
    }
  }

  const periodSelect = (field: "reach" | "cost"): ReactNode => (
    <Labelled label={`${ROLE_LABELS[field]} covers`}>
      <select
        className="field"
        value={reading[`${field}Period`]}
        onChange={({ target }) => onChange({ [`${field}Period`]: target.value })}
      >
        {[...new Set([...PERIODS, reading[`${field}Period`]])].map((period) => (
          <option key={period} value={period}>
            {/\d/.test(period) ? period.replace(/\d+/, "$& ") : `1 ${period}`}
          </option>
        ))}
      </select>
    </Labelled>
  );

  return listRoles(options.kind).map((field) => (
    <div key={field} className="space-y-1.5">
      <Labelled label={ROLE_LABELS[field]}>
        <select
          className={`field ${columns[field] ? "" : "text-muted"}`}
          value={columns[field] ?? options.map[field] ?? ""}
          onChange={({ target }) => choose(field, target.value)}
        >
          <option value="">{field === "id" ? "None: use line numbers" : "None"}</option>
          {headers.map((header, column) => (
            <option key={header} value={header}>
              {[header, examples[column]].filter(Boolean).join(" · ")}
            </option>
          ))}
        </select>
      </Labelled>
      {(field === "reach" || field === "cost") && columns[field] && periodSelect(field)}
      {field === "point" && columns.point && (
        <Labelled label="In the order">
          <select
            className="field"
            value={options.order ?? ""}
            onChange={({ target }) => onChange({ order: (target.value || undefined) as ReadOptions["order"] })}
          >
            <option value="">As recognised</option>
            <option value="lat-lon">Latitude, longitude</option>
            <option value="lon-lat">Longitude, latitude</option>
          </select>
        </Labelled>
      )}
      {field === "cost" && columns.cost && (
        <Labelled label="Currency">
          <CurrencySelect value={reading.currency} onChange={({ target }) => onChange({ currency: target.value })} />
        </Labelled>
      )}
    </div>
  ));
}
