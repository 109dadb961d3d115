import { Link2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { NewLink } from "@/lib/client-link";
import { truncate } from "@/lib/well-formed";
import { callOperation } from "../data/call-operation";
import { ChangeForm } from "../ui/change-form";
import { CopyButton } from "../ui/copy-button";
import { Labelled } from "../ui/labelled";
import { Modal } from "../ui/modal";

/** `link` is what is on screen, and is undefined while that is still being worked out. */
export function ShareButton({ link }: { link: NewLink | undefined }): ReactNode {
  // Fixed when the dialog opens, so that the link shows what the user was looking at.
  const [dialog, setDialog] = useState<{ link: NewLink; address?: string }>();
  const close = (): void => setDialog(undefined);
  return (
    <>
      <button
        type="button"
        className="icon-button"
        aria-label="Make a client link"
        title="Make a client link"
        disabled={!link}
        onClick={() => link && setDialog({ link })}
      >
        <Link2 />
      </button>
      {dialog && (
        <Modal title="A link for a client" onClose={close}>
          {dialog.address ? (
            <div className="grid justify-items-end gap-3">
              <input
                readOnly
                aria-label="Client link"
                className="field w-full"
                value={dialog.address}
                onFocus={({ target }) => target.select()}
              />
              <p className="w-full text-muted">
                Copy it now, as it cannot be shown again. You can turn it off or revoke it on the Plans page.
              </p>
              <CopyButton text={dialog.address} />
            </div>
          ) : (
            <ChangeForm
              submit="Make the link"
              send={(options, field) => callOperation("createLink", { ...dialog.link, label: field("label") }, options)}
              onDone={({ url }) => setDialog({ ...dialog, address: withCamera(url) })}
              onCancel={close}
            >
              <p className="text-muted">
                It shows this headline and map to anyone who has it, with no rate or vendor, and opens nothing else.
              </p>
              <p className="text-muted">
                {"plan" in dialog.link.shows
                  ? "It keeps this revision of the plan, with these places, until you change it on the Plans page."
                  : "It keeps these places, whatever is imported later, until you refresh it on the Plans page. Its billboards stay up to date."}
              </p>
              <Labelled label="Your label">
                <input
                  name="label"
                  className="field"
                  required
                  maxLength={100}
                  defaultValue={truncate(dialog.link.label, 100)}
                />
              </Labelled>
            </ChangeForm>
          )}
        </Modal>
      )}
    </>
  );
}

/** The link opens where the map is now. */
function withCamera(url: string): string {
  const camera = new URLSearchParams(location.search).get("map");
  return camera ? `${url}?map=${encodeURI(camera)}` : url;
}
