import type { Field } from "@/lib/import-options";

export const FIELD_LABELS: Record<Field, string> = {
  lat: "Latitude",
  lon: "Longitude",
  point: "Both in one cell",
  id: "Id",
  name: "Name",
  market: "Market",
  reach: "Reach",
  cost: "Cost",
  format: "Format",
  vendor: "Vendor",
  brand: "Brand",
  category: "Category",
};
