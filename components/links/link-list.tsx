import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { revokeLinkAction } from "@/app/actions/change-links";
import type { ClientLink } from "@/lib/client-link";
import { formatDate } from "@/lib/format";
import { fetchJson, messageOf } from "../data/fetch-json";
import { ActionForm } from "../ui/action-form";
import { Modal } from "../ui/modal";
import { Notice } from "../ui/notice";

export function LinkList(): ReactNode {
  const { data: links, error } = useQuery({
    queryKey: ["links"],
    queryFn: ({ signal }) => fetchJson<ClientLink[]>("/api/links", undefined, signal),
  });
  const [doomed, setDoomed] = useState<ClientLink>();
  const close = (): void => setDoomed(undefined);
  return (
    <section aria-label="Client links" className="panel">
      <h2 className="eyebrow px-4 py-3">Client links</h2>
      {error && <Notice className="m-4 mt-0">{messageOf(error)}</Notice>}
      {links?.length === 0 && <p className="border-t border-line p-4 text-muted">None. Make one from present mode.</p>}
      <ul>
        {links?.map((link) => (
          <li key={link.id} className="flex items-center gap-3 border-t border-line px-4 py-2">
            <span className="min-w-0 grow break-words">
              {link.label} <span className="text-muted">· {formatDate(link.createdAt)}</span>
            </span>
            <button type="button" className="button text-bad" onClick={() => setDoomed(link)}>
              Revoke
            </button>
          </li>
        ))}
      </ul>
      {doomed && (
        <Modal title="Revoke this link?" onClose={close}>
          <ActionForm
            outdates="links"
            submit="Revoke"
            action={() => revokeLinkAction({ id: doomed.id })}
            onDone={close}
            onCancel={close}
          >
            <p>It stops working at once, for everyone who has it.</p>
          </ActionForm>
        </Modal>
      )}
    </section>
  );
}
