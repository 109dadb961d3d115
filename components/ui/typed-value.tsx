import { type ReactNode, useState } from "react";

interface TypedValueProps {
  label?: string;
  text: string;
  placeholder?: string;
  className?: string;
  /** Takes what was typed, or returns false to have `hint` shown. */
  onCommit(text: string): boolean;
  hint: string;
}

/** A box that applies its text on Enter or on leaving, and says what it takes when it cannot. */
export function TypedValue({ label, text, onCommit, hint, className = "", ...input }: TypedValueProps): ReactNode {
  const [draft, setDraft] = useState<{ typed: string; over: string; isRefused: boolean }>();
  // A draft lapses when the value changes by other means.
  if (draft && draft.over !== text) setDraft(undefined);
  const commit = (): void => setDraft(!draft || onCommit(draft.typed) ? undefined : { ...draft, isRefused: true });
  return (
    <>
      <input
        {...input}
        aria-label={label}
        aria-invalid={draft?.isRefused}
        autoComplete="off"
        className={`field h-7 text-right ${className}`}
        value={draft?.typed ?? text}
        onChange={(event) => setDraft({ typed: event.target.value, over: text, isRefused: false })}
        onFocus={(event) => event.target.select()}
        onBlur={commit}
        onKeyDown={({ key }) => (key === "Enter" ? commit() : key === "Escape" && setDraft(undefined))}
      />
      {draft?.isRefused && (
        <p role="alert" className="col-span-full text-xs text-bad">
          {hint}
        </p>
      )}
    </>
  );
}
