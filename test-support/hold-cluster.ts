import { startNodes } from "./cluster";

/** Gives the whole run two real shards. */
export default async function holdCluster() {
  const nodes = await startNodes(2, { pair: [[0], [1]] });
  process.env.TEST_CLUSTER_URL = nodes[0].getUrl("nearboard");
  return () => Promise.all(nodes.map((node) => node.kill()));
}
