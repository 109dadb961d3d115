import type { Dataset } from "@/lib/dataset";
import { type Filter, filterText } from "@/lib/filter";
import { dropsBlanks, listColumnGaps, listStandIns } from "@/lib/filter-columns";
import { counted } from "@/lib/format";
import { listRadii } from "@/lib/radius-rule";
import { isRefusal, Refusal } from "@/lib/refusal";
import {
  findBillboardSets,
  findCurrencyGap,
  listBoxedExclusions,
  listUnplaced,
  noteCoarsePositions,
  noteUnscreened,
} from "@/lib/search-notes";
import { type Question, questionSchema } from "@/lib/search-request";
import { printable } from "./output";
import { runAsHost } from "./run-as-host";

/** Answers a question, and says on standard error what the answer does not show. A refusal names the command that ends it. */
export async function withAdvice<Result>(question: Question, answer: () => Promise<Result>): Promise<Result> {
  const { datasets } = await runAsHost("datasets", {});
  const billboardSets = findBillboardSets(datasets, question.billboards);
  try {
    const result = await answer();
    for (const note of [...noteGaps(billboardSets, question.filters), ...(await noteData(question, datasets))])
      console.error(printable(note));
    return result;
  } catch (error) {
    const gap = isRefusal(error) && error.code === "invalid" && findCurrencyGap(billboardSets);
    if (!gap) throw error;
    const commands = gap.unstated.map((dataset) => `${changeCommand(dataset)} --currency ${gap.currency}`);
    throw new Refusal(`${error.message} To take ${gap.currency} for all, run: ${commands.join(" && ")}`);
  }
}

async function noteData(question: Question, datasets: Dataset[]): Promise<string[]> {
  const isBoxed = listBoxedExclusions(question, datasets).length > 0;
  const extent = isBoxed
    ? (await runAsHost("mapPlaceExtent", { ...questionSchema.parse(question), isWhole: true })).bounds
    : undefined;
  return [
    ...noteUnscreened(question, datasets, extent, Math.max(...listRadii(question))),
    ...listUnplaced(question, datasets).map(
      ({ name, unplaced }) => `${counted(unplaced, "row")} of "${name}" could not be placed.`,
    ),
    ...noteCoarsePositions(question, datasets),
  ];
}

function noteGaps(billboardSets: Dataset[], filters: Filter[]): string[] {
  return listColumnGaps(billboardSets, filters).flatMap(({ column, filters: own, lacking }) =>
    lacking.map((dataset) => {
      const marked = own.map((filter) => `--where ${quote(filterText({ ...filter, ifPresent: true }))}`).join(" ");
      const outcome = dropsBlanks(own)
        ? `the filter drops its billboards. To keep them, write ${marked}.`
        : "the filter leaves its billboards alone.";
      const same = ` If it has the column under another header, run: ${changeCommand(dataset)} --same-column ${quote(`HEADER=${column}`)}`;
      return `"${dataset.name}" has no column "${column}", so ${outcome}${listStandIns(billboardSets, dataset, column).length > 0 ? same : ""}`;
    }),
  );
}

const changeCommand = ({ kind, name }: Dataset): string => `nearboard change ${kind} ${quote(name)}`;

const quote = (word: string): string => (/^[\w.:=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
