// A process that makes the changes that its parent sends, and kills itself part-way through one when told to.
import { withClient } from "@/server/clickhouse/connect";
import { addPoint, changePoint, removePoint } from "@/server/datasets/edit-point";
import { changeDataset, deleteDataset } from "@/server/datasets/manage-dataset";
import { createLink } from "@/server/links/client-links";
import { deletePlan, renamePlan, savePlan } from "@/server/plan/saved-plans";
import { importContent } from "./fixtures";

const CHANGES = {
  ...{ addPoint, changePoint, removePoint, changeDataset, deleteDataset, savePlan, renamePlan, deletePlan, createLink },
  import: ({ name, csv }) => importContent("billboards", name, csv),
};

/** The entry that makes a change, unlike a job's. A death that is still due comes there. */
const LAST_WRITE = /^(dataset|version|edit|planRevision|link)\t/m;

let death;
const client = await withClient(async (own) => own);
for (const method of ["command", "exec", "insert"]) {
  const real = client[method].bind(client);
  client[method] = (call) => {
    const isCommit = Object.values(call.query_params ?? {}).some((value) => LAST_WRITE.test(value));
    if (!death || (death.writesLeft-- > 0 && !isCommit)) return real(call);
    // The write is on its way or already done, but this process never learns which.
    const die = () => process.kill(process.pid, "SIGKILL");
    real(call).finally(die);
    setTimeout(die, death.delayMs);
    return new Promise(() => undefined);
  };
}

process.on("message", async ({ type, input, kill }) => {
  death = kill;
  process.send(
    await CHANGES[type](input).then(
      () => ({ outcome: "done" }),
      (error) => ({
        outcome: error.name === "Refusal" ? "refused" : "crashed",
        code: error.code,
        text: error.name === "Refusal" ? error.message : error.stack,
      }),
    ),
  );
});
process.on("disconnect", () => process.exit());
process.send("ready");
