import { AsyncLocalStorage } from "node:async_hooks";
import { processWide } from "../process-wide";

const authors = processWide("authors", () => new AsyncLocalStorage<string | undefined>());

/** Every commit that `work` makes, now or in the background, is put down to this name. */
export const withAuthor = <Result>(name: string | undefined, work: () => Result): Result => authors.run(name, work);

/** A queue runs a task as whoever came before it, so read this before queueing. */
export const getAuthor = (): string | undefined => authors.getStore();
