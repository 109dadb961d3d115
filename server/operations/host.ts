import type { HOST_CONTRACTS } from "@/lib/contracts/host";
import { DEMO_NAME } from "@/lib/dataset";
import { backUp } from "../backup/back-up";
import { restore } from "../backup/restore";
import { createDemo } from "../demo/create-demo";
import { DEMO_SCALES } from "../demo/demo-scales";
import { saveExample } from "../demo/save-example";
import { logDownload } from "../team/activity";
import type { Handlers } from "./handler";

export const HOST_HANDLERS: Handlers<keyof typeof HOST_CONTRACTS> = {
  async backup({ path }) {
    const saved = await backUp(path);
    await logDownload("Made a backup");
    return saved;
  },
  restore: ({ path }) => restore(path),
  saveExample: () => saveExample().then(() => ({})),
  async demo({ scale }, { onProgress }) {
    await createDemo(scale, (kind, done, total) =>
      onProgress?.({ task: `Generating demo ${kind}`, fraction: done / total }),
    );
    const { billboards, places } = DEMO_SCALES[scale];
    return { name: DEMO_NAME, synthetic: true, billboards, places };
  },
};
