import type { CONTRACTS, OperationName, Output, ValidInput } from "@/lib/contracts";
import type { Actor } from "../auth/actor";
import type { ExportFile } from "../export/export-file";
import type { InputFile } from "../ingest/input-file";

export interface Progress {
  /** What is being done, for people. */
  task: string;
  /** From 0 to 1. */
  fraction: number;
}

export interface Caller {
  actor: Actor;
  /** The app's address as the caller knows it, for links. Empty for a command, which prints none. */
  origin: string;
  /** Aborts when the caller leaves. */
  signal?: AbortSignal;
  /** The same for each repeat of one submission. */
  idempotencyKey?: string;
  /** Opens the file that came with the call. The handler closes it. */
  receiveFile?(name: string): Promise<InputFile>;
  onProgress?(progress: Progress): void;
}

/** A caller whose permission has been checked. A handler that changes records commits under its `requestId`. */
export type Call = Caller & { requestId: string | undefined };

type Declared<Name extends OperationName> = (typeof CONTRACTS)[Name]["output"];

export type Result<Name extends OperationName> = Declared<Name> extends "csv" | "file" ? ExportFile : Output<Name>;

/** One handler for each of these operations, held to its contract's input and output. */
export type Handlers<Names extends OperationName> = {
  [Name in Names]: (input: ValidInput<Name>, call: Call) => Promise<Result<Name>>;
};
