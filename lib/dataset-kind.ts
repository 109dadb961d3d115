export const DATASET_KINDS = ["billboards", "places"] as const;
export type DatasetKind = (typeof DATASET_KINDS)[number];
