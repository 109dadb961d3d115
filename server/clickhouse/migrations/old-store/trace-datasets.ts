import type { DatasetKind } from "@/lib/dataset-kind";
import { sha256 } from "../../../sha256";
import { compareText, type OldPublication } from "./old-store";

/** One dataset, followed through its renames and imports. */
export interface TracedDataset {
  id: string;
  kind: DatasetKind;
  name: string;
  /** Without those that have passed to another dataset since. */
  formerNames: string[];
  /** Its rows of the catalogue, oldest first. */
  history: OldPublication[];
  /** The last of them, with the date of its version's import. */
  latest: OldPublication;
  isDeleted: boolean;
}

/** No dataset has version 0, so that gives an id that names nothing. */
export function deriveDatasetId(kind: DatasetKind, name: string, version: number): string {
  const digits = BigInt(`0x${sha256(`${kind} ${version} ${name}`)}`).toString(36);
  return `ds_${digits.slice(-12)}`;
}

/** The old catalogue knew only names. A rename freed one and gave its version to another, in one insert. */
export function traceDatasets(catalogue: OldPublication[]): TracedDataset[] {
  const histories: OldPublication[][] = [];
  const byName = new Map<string, OldPublication[]>();
  const lastHolders = new Map<string, OldPublication[]>();
  const byVersion = new Map<number, OldPublication[]>();
  const toKey = ({ kind, name }: OldPublication): string => `${kind} ${name}`;
  const isNamed = (history: OldPublication[]): boolean => history.some((row) => byName.get(toKey(row)) === history);

  const inOrder = catalogue.toSorted(
    (a, b) => compareText(a.publishedAt, b.publishedAt) || a.version - b.version || compareText(a.name, b.name),
  );
  for (const row of inOrder) {
    if (row.version === 0) {
      byName.delete(toKey(row));
      continue;
    }
    const [named, owner] = [byName.get(toKey(row)), byVersion.get(row.version)];
    let history: OldPublication[];
    if (named && (!owner || named.some(({ version }) => version === row.version))) history = named;
    else if (owner && !isNamed(owner)) history = owner;
    else {
      // A new dataset or, where two renames raced, a second one on the same rows.
      history = owner?.slice(0, -1) ?? [];
      histories.push(history);
    }
    history.push(row);
    byName.set(toKey(row), history);
    lastHolders.set(toKey(row), history);
    if (!owner) byVersion.set(row.version, history);
  }

  const importedAt = new Map(inOrder.toReversed().map(({ version, publishedAt }) => [version, publishedAt]));
  return histories.map((history) => {
    const last = history.at(-1) as OldPublication;
    const { kind, name, version } = last;
    const former = history.filter((row) => row.name !== name && lastHolders.get(toKey(row)) === history);
    return {
      id: deriveDatasetId(kind, name, version),
      kind,
      name,
      formerNames: [...new Set(former.map((row) => row.name))],
      history,
      latest: { ...last, publishedAt: importedAt.get(version) ?? last.publishedAt },
      isDeleted: !isNamed(history),
    };
  });
}
