import { X } from "lucide-react";
import { type ReactNode, useEffect, useId, useRef } from "react";

interface ModalProps {
  title: string;
  onClose(): void;
  className?: string;
  children: ReactNode;
}

/** The browser's own dialog, which traps focus and closes on Escape. */
export function Modal({ title, onClose, className = "w-104", children }: ModalProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => {
    if (dialog.current?.open) return;
    dialog.current?.showModal();
    // The browser would start on Close, where Enter throws away what was typed.
    dialog.current?.querySelector<HTMLInputElement>("input.field")?.focus();
  }, []);
  return (
    <dialog
      ref={dialog}
      aria-labelledby={titleId}
      onClose={onClose}
      className={`panel pointer-events-auto m-auto max-w-[calc(100vw-1rem)] p-4 text-ink backdrop:bg-black/45 ${className}`}
    >
      <div className="mb-3 flex items-center gap-2">
        <h2 id={titleId} className="grow truncate text-base font-semibold">
          {title}
        </h2>
        <button type="button" className="icon-button" aria-label="Close" onClick={() => dialog.current?.close()}>
          <X />
        </button>
      </div>
      {children}
    </dialog>
  );
}
