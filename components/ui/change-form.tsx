import { useMutation, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useRef, useState } from "react";
import type { CallOptions } from "../data/call-operation";
import { refreshLists } from "../data/use-operation";
import { FailureNotice } from "./failure-notice";

export type ReadField = (name: string) => string;

interface ChangeFormProps<Value> {
  /** Gets the options for its `callOperation`, and a reader of the form's text fields. */
  send(options: CallOptions, field: ReadField): Promise<Value>;
  submit: string;
  /** False while the user cannot yet see what the change will do. */
  isReady?: boolean;
  onDone(value: Value): void;
  onCancel(): void;
  children: ReactNode;
}

/** Browsers offer `crypto.randomUUID` only to secure pages. */
const randomKey = (): string => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** A form that makes one change however often it is submitted, and keeps what was typed if that is refused. */
export function ChangeForm<Value>({
  send,
  submit,
  isReady = true,
  onDone,
  onCancel,
  children,
}: ChangeFormProps<Value>): ReactNode {
  const queryClient = useQueryClient();
  const [idempotencyKey] = useState(randomKey);
  // A second click can come before the button is drawn as disabled.
  const isSent = useRef(false);
  const mutation = useMutation({
    mutationFn: (form: FormData) => send({ idempotencyKey }, (name) => String(form.get(name) ?? "")),
    onSuccess: (value) => refreshLists(queryClient).then(() => onDone(value)),
    onError() {
      isSent.current = false;
      // A refusal often means that someone else has changed it.
      void refreshLists(queryClient);
    },
  });
  return (
    <form
      className="space-y-3"
      onSubmit={(event) => {
        event.preventDefault();
        if (isSent.current) return;
        isSent.current = true;
        mutation.mutate(new FormData(event.currentTarget));
      }}
    >
      {children}
      <div className="sticky bottom-0 flex flex-wrap justify-end gap-2 bg-panel pt-1">
        <FailureNotice error={mutation.error} className="w-full text-xs" />
        <button type="button" className="button" onClick={onCancel}>
          Cancel
        </button>
        <button type="submit" className="button button-primary" disabled={!isReady || mutation.isPending}>
          {submit}
        </button>
      </div>
    </form>
  );
}
