import { FIRST_EDIT_KEY, type OldEdit } from "./old-store";

/** A version's edits, oldest first. A restore that was run twice stored each twice. */
export function listOldEdits(edits: OldEdit[], version: number): OldEdit[] {
  const own = new Map(edits.filter((edit) => Number(edit.version) === version).map((edit) => [edit.id, edit]));
  return [...own.values()].sort((a, b) => a.revision - b.revision || a.id - b.id);
}

/**
 * Two processes could both replace or remove one row. Only one such edit is kept, with those that built on it:
 * one that led to a row that is still there, if any did. The rows and summaries of the rest then stay unseen.
 */
export function settleEdits(edits: OldEdit[]): OldEdit[] {
  const winners = new Map<number, { id: number; survives: boolean }>();
  for (const { id, adds, removes } of edits.toReversed()) {
    if (removes === null) continue;
    const survives = adds && (winners.get(id)?.survives ?? true);
    if (!winners.get(removes)?.survives) winners.set(removes, { id, survives });
  }
  const kept = new Map<number, OldEdit>();
  for (const edit of edits) {
    const { id, removes } = edit;
    if (removes === null || (winners.get(removes)?.id === id && (removes < FIRST_EDIT_KEY || kept.has(removes))))
      kept.set(id, { ...edit, revision: kept.size + 1 });
  }
  return [...kept.values()];
}
