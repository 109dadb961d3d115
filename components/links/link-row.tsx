import { useMutation, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { ClientLink } from "@/lib/client-link";
import { findByRef } from "@/lib/dataset-refs";
import { counted, formatDate } from "@/lib/format";
import { callOperation } from "../data/call-operation";
import { useDatasets } from "../data/use-datasets";
import { refreshLists } from "../data/use-operation";
import { ChangeForm } from "../ui/change-form";
import { FailureNotice } from "../ui/failure-notice";
import { Modal } from "../ui/modal";
import { Notice } from "../ui/notice";

export function LinkRow({ link }: { link: ClientLink }): ReactNode {
  const { id, label, kind, subject, enabled, outdated } = link;
  const queryClient = useQueryClient();
  const [dialog, setDialog] = useState<"refresh" | "revoke">();
  const close = (): void => setDialog(undefined);
  const change = useMutation({
    mutationFn: (values: { enabled?: boolean; refresh?: boolean }) => callOperation("changeLink", { id, ...values }),
    onSettled: () => refreshLists(queryClient),
  });
  return (
    <li className="space-y-2 border-t border-line px-4 py-3">
      <div className="flex flex-wrap items-center gap-x-1 gap-y-2">
        <div className="min-w-64 flex-1 break-words">
          <h3 className="text-sm font-semibold">
            {label} {!enabled && <span className="rounded-full bg-warn-wash px-2 py-0.5 text-xs text-warn">Off</span>}
          </h3>
          <p className="text-muted">
            {kind === "plan" ? "The plan" : "Coverage of"} “{subject}” · made {formatDate(link.createdAt)}
            {!enabled && " · shows nothing until it is turned on"}
          </p>
        </div>
        <button
          type="button"
          className="button"
          disabled={change.isPending}
          // The second click of a double click would undo the first.
          onClick={({ detail }) => detail < 2 && change.mutate({ enabled: !enabled })}
        >
          {enabled ? "Turn off" : "Turn on"}
        </button>
        <button type="button" className="button text-bad" onClick={() => setDialog("revoke")}>
          Revoke
        </button>
      </div>
      {outdated && (
        <Notice className="text-xs">
          <p>
            {kind === "plan"
              ? "Its plan has a later revision, and it still shows the earlier one."
              : "Its places have changed since it was made or last refreshed, and it still shows the earlier ones."}
          </p>
          <button
            type="button"
            className="button text-ink"
            disabled={change.isPending}
            onClick={() => (kind === "plan" ? change.mutate({ refresh: true }) : setDialog("refresh"))}
          >
            {kind === "plan" ? "Show the latest revision" : "Refresh"}
          </button>
        </Notice>
      )}
      <FailureNotice error={change.error} className="text-xs" />
      {dialog === "refresh" && <RefreshDialog link={link} onClose={close} />}
      {dialog === "revoke" && (
        <Modal title="Revoke this link?" onClose={close}>
          <ChangeForm
            submit="Revoke"
            send={(options) => callOperation("revokeLink", { id }, options)}
            onDone={close}
            onCancel={close}
          >
            <p className="break-words">“{label}” stops working at once and for good, for everyone who has it.</p>
          </ChangeForm>
        </Modal>
      )}
    </li>
  );
}

/** The file behind a name may now be another client's, so it says whose places will be shown. */
function RefreshDialog({ link: { id, label, subject }, onClose }: { link: ClientLink; onClose(): void }): ReactNode {
  const { datasets = [], error } = useDatasets();
  const places = findByRef(datasets, "places", subject);
  return (
    <Modal title="Refresh this link?" onClose={onClose}>
      <ChangeForm
        submit="Refresh"
        isReady={!!places}
        send={(options) => callOperation("changeLink", { id, refresh: true, version: places?.version }, options)}
        onDone={onClose}
        onCancel={onClose}
      >
        <p className="break-words">
          Everyone who has the link “{label}” will then see today's places from this dataset:
        </p>
        <FailureNotice error={error} />
        <div className="rounded-lg bg-sunken p-2.5 break-words">
          <p className="font-semibold">{places?.name ?? subject}</p>
          <p className="text-muted">
            {places
              ? [
                  counted(places.rows, "place"),
                  places.synthetic ? "synthetic demo data" : places.source,
                  `imported ${formatDate(places.publishedAt)}`,
                ]
                  .filter(Boolean)
                  .join(" · ")
              : "…"}
          </p>
        </div>
        <p className="text-muted">Check that they are this client's. The earlier places cannot be brought back.</p>
      </ChangeForm>
    </Modal>
  );
}
