import { Link2 } from "lucide-react";
import { type ReactNode, use, useState } from "react";
import { createLinkAction } from "@/app/actions/change-links";
import type { LinkView } from "@/lib/client-link";
import { truncate } from "@/lib/well-formed";
import { ServerSettings } from "../providers";
import { ActionForm } from "../ui/action-form";
import { CopyButton } from "../ui/copy-button";
import { Labelled } from "../ui/labelled";
import { Modal } from "../ui/modal";

export function ShareButton({ view, label }: { view: LinkView; label: string }): ReactNode {
  const { publicUrl } = use(ServerSettings);
  const [dialog, setDialog] = useState<{ address?: string }>();
  const close = (): void => setDialog(undefined);
  return (
    <>
      <button
        type="button"
        className="icon-button"
        aria-label="Make a client link"
        title="Make a client link"
        onClick={() => setDialog({})}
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
                Copy it now, as it cannot be shown again. You can revoke it on the Plans page.
              </p>
              <CopyButton text={dialog.address} />
            </div>
          ) : (
            <ActionForm
              outdates="links"
              submit="Make the link"
              action={(field) => createLinkAction({ ...view, label: field("label") })}
              onDone={(path) => setDialog({ address: addressOf(path, publicUrl) })}
              onCancel={close}
            >
              <p className="text-muted">
                It shows this headline and map to anyone who has it, with no rate or vendor, and opens nothing else.
              </p>
              <Labelled label="Your label">
                <input name="label" className="field" required maxLength={100} defaultValue={truncate(label, 100)} />
              </Labelled>
            </ActionForm>
          )}
        </Modal>
      )}
    </>
  );
}

/** The link opens where the map is now. */
function addressOf(path: string, publicUrl: string | undefined): string {
  const camera = new URLSearchParams(location.search).get("map");
  return new URL(camera ? `${path}?map=${encodeURI(camera)}` : path, publicUrl ?? location.origin).href;
}
