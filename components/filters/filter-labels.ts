import { describeFilters } from "@/lib/describe-places";
import { FIELDS, isOfferField } from "@/lib/fields";
import type { Filter } from "@/lib/filter";

const SIGNS = { "=": "", "!=": "not ", ">=": "≥ ", "<=": "≤ " };

export const labelColumn = (column: string): string =>
  isOfferField(column) ? FIELDS[column].label : column.charAt(0).toUpperCase() + column.slice(1);

export const labelValue = ({ operator, value }: Filter): string => SIGNS[operator] + (value || "blank");

/** "Market is Brooklyn". */
export const describeCondition = (filter: Filter): string =>
  describeFilters([{ ...filter, column: labelColumn(filter.column) }]);

export const labelFilter = (filter: Filter): string =>
  `${labelColumn(filter.column)}${filter.operator === "=" ? ":" : ""} ${labelValue(filter)}`;
