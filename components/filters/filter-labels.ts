import type { Filter } from "@/lib/filter";

const SIGNS = { "=": "", "!=": "not ", ">=": "≥ ", "<=": "≤ " };

export const capitalise = (column: string): string => column.charAt(0).toUpperCase() + column.slice(1);

export const labelValue = ({ operator, value }: Filter): string => SIGNS[operator] + (value || "blank");

export const labelFilter = (filter: Filter): string =>
  `${capitalise(filter.column)}${filter.operator === "=" ? ":" : ""} ${labelValue(filter)}`;
