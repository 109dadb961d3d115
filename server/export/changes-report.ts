import type { ExportSource } from "@/lib/export";
import { foldLabel } from "@/lib/fold-label";
import { type HoldChange, listHoldChanges } from "./hold-changes";
import { nameSheets } from "./name-sheets";
import type { Report } from "./report";
import { buildSheet, type Column } from "./report-sheets";

const FIRST_SHEET = "All changes";

const getVendor = ({ vendor, dataset }: HoldChange): string => vendor || dataset;

/** The billboards to release and to hold. A vendor's sheet has only its own rows, and none of our reasons. */
export async function changesReport(
  source: Extract<ExportSource, { changes: unknown } | { comparison: unknown }>,
): Promise<Report> {
  const { name, rows, synthetic } = await listHoldChanges(source);
  const forVendor: Column<HoldChange>[] = [
    ["action", ({ action }) => action],
    ["id", ({ id }) => id],
    ["name", (row) => row.name ?? ""],
    ["flight start", ({ flight }) => flight?.from ?? ""],
    ["flight end", ({ flight }) => flight?.to ?? ""],
    ["price", ({ price }) => price ?? null],
    ["currency", ({ currency }) => currency],
    ...(synthetic ? [["data", () => "synthetic"] as Column<HoldChange>] : []),
  ];
  const columns: Column<HoldChange>[] = [
    ["vendor", getVendor],
    ...forVendor,
    ["reason", ({ reason }) => reason],
    ["dataset", ({ dataset }) => dataset],
    ["lat", ({ lat }) => lat ?? null],
    ["lon", ({ lon }) => lon ?? null],
  ];
  const vendors = groupByVendor(rows);
  const billboards = buildSheet(FIRST_SHEET, columns, vendors);
  const [, ...names] = nameSheets([FIRST_SHEET, ...vendors.map(([first]) => getVendor(first as HoldChange))]);
  return {
    name,
    billboards,
    workbook: async () => [billboards, ...vendors.map((own, at) => buildSheet(names[at] as string, forVendor, [own]))],
  };
}

function groupByVendor(rows: HoldChange[]): HoldChange[][] {
  const groups = new Map<string, HoldChange[]>();
  for (const row of rows) {
    const key = foldLabel(getVendor(row));
    if (!groups.get(key)?.push(row)) groups.set(key, [row]);
  }
  return [...groups].sort(([a], [b]) => a.localeCompare(b)).map(([, own]) => own);
}
