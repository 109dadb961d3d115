import { readConfig } from "../config";

/** Undefined on a single server. */
export const clusterName = (): string | undefined => readConfig().clickhouseCluster;
