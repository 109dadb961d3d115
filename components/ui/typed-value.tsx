import { type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { isRefusal } from "@/lib/refusal";

interface TypedValueProps {
  label?: string;
  text: string;
  /** What `text` stands for, where the same value can come to be written in another way. */
  identity?: string;
  placeholder?: string;
  className?: string;
  tabIndex?: number;
  /** Takes what was typed, or returns false to have `hint` shown. A refusal that it throws is shown instead. */
  onCommit(text: string): boolean;
  hint: string;
}

/** A box that applies its text on Enter or on leaving, and says what it takes when it cannot. */
export function TypedValue({
  label,
  text,
  identity = text,
  onCommit,
  hint,
  className = "",
  ...input
}: TypedValueProps): ReactNode {
  const [draft, setDraft] = useState<{ typed: string; over: string; refusal?: string }>();
  // A draft lapses when the value changes by other means.
  if (draft && draft.over !== identity) setDraft(undefined);
  const box = useRef<HTMLInputElement>(null);
  const untyped = draft ? undefined : text;
  // New text ends the selection, and typing would then add to the value instead of replacing it.
  useLayoutEffect(() => {
    if (untyped && box.current === document.activeElement) box.current?.select();
  }, [untyped]);
  function commit(): void {
    if (!draft) return;
    try {
      setDraft(onCommit(draft.typed) ? undefined : { ...draft, refusal: hint });
    } catch (error) {
      if (!isRefusal(error)) throw error;
      setDraft({ ...draft, refusal: error.message });
    }
  }
  return (
    <>
      <input
        {...input}
        ref={box}
        aria-label={label}
        aria-invalid={!!draft?.refusal}
        autoComplete="off"
        data-reverts
        className={`field h-7 text-right ${className}`}
        value={draft?.typed ?? text}
        onChange={(event) => setDraft({ typed: event.target.value, over: identity })}
        onFocus={(event) => event.target.select()}
        onBlur={commit}
        onKeyDown={(event) => {
          if (event.key === "Enter") commit();
          if (event.key !== "Escape" || !draft) return;
          event.preventDefault();
          setDraft(undefined);
        }}
      />
      {draft?.refusal && (
        <p role="alert" className="col-span-full text-xs text-bad">
          {draft.refusal}
        </p>
      )}
    </>
  );
}
