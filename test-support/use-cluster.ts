process.env.CLICKHOUSE_URL = process.env.TEST_CLUSTER_URL;
process.env.CLICKHOUSE_CLUSTER = "pair";
