import { useMutation, useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { type Outcome, unwrap } from "@/lib/refusal";
import { messageOf } from "../data/fetch-json";
import { Notice } from "./notice";

interface ActionFormProps<Value> {
  /** Gets a reader of the form's text fields. */
  action(field: (name: string) => string): Promise<Outcome<Value>>;
  /** The query that the action outdates. */
  outdates: string;
  submit: string;
  onDone(value: Value): void;
  onCancel(): void;
  children: ReactNode;
}

/** A form that runs a server action, and keeps what was typed if the action is refused. */
export function ActionForm<Value>({
  action,
  outdates,
  submit,
  onDone,
  onCancel,
  children,
}: ActionFormProps<Value>): ReactNode {
  const queryClient = useQueryClient();
  const mutation = useMutation({
    mutationFn: async (form: FormData) => unwrap(await action((name) => String(form.get(name) ?? ""))),
    onSuccess: (value) => queryClient.invalidateQueries({ queryKey: [outdates] }).then(() => onDone(value)),
    // A refusal often means that someone else has changed it.
    onError: () => void queryClient.invalidateQueries({ queryKey: [outdates] }),
  });
  return (
    <form
      className="space-y-3"
      onSubmit={(event) => {
        event.preventDefault();
        mutation.mutate(new FormData(event.currentTarget));
      }}
    >
      {children}
      {mutation.error && <Notice>{messageOf(mutation.error)}</Notice>}
      <div className="sticky bottom-0 flex justify-end gap-2 bg-panel pt-1">
        <button type="button" className="button" onClick={onCancel}>
          Cancel
        </button>
        <button type="submit" className="button button-primary" disabled={mutation.isPending}>
          {submit}
        </button>
      </div>
    </form>
  );
}
