import { type ComponentProps, type ReactNode, useState } from "react";
import type { CallOptions } from "../data/call-operation";
import { ChangeForm } from "./change-form";
import { Modal } from "./modal";

interface ConfirmButtonProps extends ComponentProps<"button"> {
  question: string;
  /** What will happen. */
  effect: string;
  submit: string;
  send(options: CallOptions): Promise<unknown>;
}

/** A button that asks before it makes its change. */
export function ConfirmButton({ question, effect, submit, send, ...button }: ConfirmButtonProps): ReactNode {
  const [isAsking, setIsAsking] = useState(false);
  const close = (): void => setIsAsking(false);
  return (
    <>
      <button type="button" className="button" {...button} onClick={() => setIsAsking(true)} />
      {isAsking && (
        <Modal title={question} onClose={close}>
          <ChangeForm submit={submit} send={send} onDone={close} onCancel={close}>
            <p className="break-words">{effect}</p>
          </ChangeForm>
        </Modal>
      )}
    </>
  );
}
