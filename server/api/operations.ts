import { DATASET_OPERATIONS } from "./dataset-operations";
import { SEARCH_OPERATIONS } from "./search-operations";

export const API_ROOT = "/api/v1";
export const OPERATIONS = { ...SEARCH_OPERATIONS, ...DATASET_OPERATIONS };
