import type { ReactNode } from "react";
import { type Filter, filterText } from "@/lib/filter";
import { Chip } from "../ui/chip";
import { labelFilter } from "./filter-labels";

interface FilterChipsProps {
  filters: Filter[];
  onChange(filters: Filter[]): void;
  /** Chips that come first. */
  children?: ReactNode;
}

export function FilterChips({ filters, onChange, children }: FilterChipsProps): ReactNode {
  if (filters.length === 0 && !children) return null;
  return (
    <div className="flex flex-wrap gap-1">
      {children}
      {filters.map((filter) => (
        <Chip
          key={filterText(filter)}
          label={labelFilter(filter)}
          onRemove={() => onChange(filters.filter((other) => filterText(other) !== filterText(filter)))}
        />
      ))}
    </div>
  );
}
