import { Search, X } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";

const PAUSE_MS = 250;

/** Gives its text once typing pauses, since each search reads every match. */
export function FindBox({ text, onChange }: { text: string; onChange(text: string): void }): ReactNode {
  const [draft, setDraft] = useState<string>();
  const commit = (value: string): void => {
    onChange(value);
    setDraft(undefined);
  };
  const commitLater = useEffectEvent(commit);
  useEffect(() => {
    if (draft === undefined) return;
    const timer = setTimeout(() => commitLater(draft), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [draft]);
  const value = draft ?? text;
  return (
    <div className="relative min-w-18 grow basis-18 lg:ml-auto lg:max-w-60">
      <Search className="pointer-events-none absolute top-1.75 left-2 size-3.5 text-muted" />
      <input
        type="search"
        aria-label="Find in the grid"
        placeholder="Find an id or street"
        title="Narrows the rows, and changes no answer"
        maxLength={200}
        autoComplete="off"
        className={`field h-7 w-full text-ellipsis pl-7 text-xs [&::-webkit-search-cancel-button]:hidden ${value ? "border-accent pr-6" : ""}`}
        value={value}
        onChange={({ target }) => setDraft(target.value)}
        onKeyDown={({ key }) => key === "Enter" && commit(value)}
      />
      {value && (
        <button
          type="button"
          aria-label="Clear the find box"
          className="icon-button absolute top-0.5 right-0.5 size-6"
          onClick={() => commit("")}
        >
          <X className="size-3.5" />
        </button>
      )}
    </div>
  );
}
