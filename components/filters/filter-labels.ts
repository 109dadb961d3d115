import type { Filter } from "@/lib/filter";

const SIGNS = { "=": ":", "!=": " not", ">=": " ≥", "<=": " ≤" };

export const capitalise = (column: string): string => column.charAt(0).toUpperCase() + column.slice(1);

export const labelFilter = ({ column, operator, value }: Filter): string =>
  `${capitalise(column)}${SIGNS[operator]} ${value || "blank"}`;
