/** Undefined on a single server. */
export const clusterName = (): string | undefined => process.env.CLICKHOUSE_CLUSTER || undefined;
