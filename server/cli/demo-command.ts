import { Command, Option } from "commander";
import { DEMO_NAME } from "@/lib/dataset";
import { formatCount } from "@/lib/format";
import { createDemo } from "../demo/create-demo";
import { DEMO_SCALES, type DemoScale } from "../demo/demo-scales";
import { printResult, progressReporter } from "./output";

export function demoCommand(): Command {
  return new Command("demo")
    .description("generate synthetic billboards and places")
    .addOption(new Option("--scale <scale>", "how much data").choices(Object.keys(DEMO_SCALES)).default("small"))
    .option("--json", "print the result as JSON")
    .action(async ({ scale, json }: { scale: DemoScale; json?: boolean }) => {
      await createDemoWithProgress(scale);
      const { billboards, places } = DEMO_SCALES[scale];
      printResult({ name: DEMO_NAME, synthetic: true, billboards, places }, json, () => [
        `Made ${formatCount(billboards)} synthetic billboards and ${formatCount(places)} synthetic places, both named "${DEMO_NAME}".`,
      ]);
    });
}

export function createDemoWithProgress(scale: DemoScale): Promise<void> {
  const report = progressReporter();
  return createDemo(scale, (kind, done, total) => report(`Generating demo ${kind}`, done / total));
}
