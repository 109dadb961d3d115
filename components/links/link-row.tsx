import { useMutation, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { ClientLink } from "@/lib/client-link";
import { formatDate, formatStamp } from "@/lib/format";
import { describeProgress, describeTally } from "@/lib/review";
import { callOperation } from "../data/call-operation";
import { refreshLists } from "../data/use-operation";
import { useIsPresenter } from "../providers";
import { ChangeForm } from "../ui/change-form";
import { ConfirmButton } from "../ui/confirm-button";
import { FailureNotice } from "../ui/failure-notice";
import { Modal } from "../ui/modal";
import { Notice } from "../ui/notice";
import { ExpiryField, readExpiry } from "./expiry-field";
import { RefreshCoverageDialog, RefreshPlanDialog } from "./refresh-dialogs";

export function LinkRow({ link }: { link: ClientLink }): ReactNode {
  const { id, label, kind, subject, enabled, outdated, expires, review } = link;
  const queryClient = useQueryClient();
  const [dialog, setDialog] = useState<"refresh" | "expiry">();
  // The dialog that moves a plan's link compares its revisions, prices and all.
  const mayRefresh = !useIsPresenter() || kind !== "plan";
  const isExpired = !!expires && Date.parse(expires) <= Date.now();
  const close = (): void => setDialog(undefined);
  const change = useMutation({
    mutationFn: (values: { enabled: boolean }) => callOperation("changeLink", { id, ...values }),
    onSettled: () => refreshLists(queryClient),
  });
  return (
    <li className="space-y-2 border-t border-line px-4 py-3">
      <div className="flex flex-wrap items-center gap-x-1 gap-y-2">
        <div className="min-w-64 flex-1 break-words">
          <h3 className="text-sm font-semibold">
            {label}{" "}
            {(!enabled || isExpired) && (
              <span className="rounded-full bg-warn-wash px-2 py-0.5 text-xs text-warn">
                {enabled ? "Expired" : "Off"}
              </span>
            )}
          </h3>
          <p className="text-muted">
            {kind === "plan" ? "The plan" : "Coverage of"} “{subject}” · made{" "}
            {formatStamp(link.createdAt, link.createdBy)}
            {!enabled && " · shows nothing until it is turned on"}
          </p>
          <p className="text-xs text-muted">
            {describeContent(link)}
            {expires && ` · ${isExpired ? "expired" : "expires"} ${formatDate(expires)}`}
          </p>
          {review && (
            <p className="font-medium">
              {describeProgress(review)} · {describeTally(review)}
            </p>
          )}
        </div>
        <button type="button" className="button" onClick={() => setDialog("expiry")}>
          Expiry
        </button>
        <button
          type="button"
          className="button"
          disabled={change.isPending}
          // The second click of a double click would undo the first.
          onClick={({ detail }) => detail < 2 && change.mutate({ enabled: !enabled })}
        >
          {enabled ? "Turn off" : "Turn on"}
        </button>
        <ConfirmButton
          className="button text-bad"
          question="Revoke this link?"
          effect={`“${label}” stops working at once and for good, for everyone who has it.${review ? " Its decisions stay with the plan." : ""}`}
          submit="Revoke"
          send={(options) => callOperation("revokeLink", { id }, options)}
        >
          Revoke
        </ConfirmButton>
      </div>
      {outdated && (
        <Notice className="text-xs">
          <p>
            {kind === "plan"
              ? "Its plan has a later revision, and it still shows the earlier one."
              : "Its places have been edited or imported again, and it still shows the earlier ones."}
          </p>
          {mayRefresh ? (
            <button
              type="button"
              className="button text-ink"
              disabled={change.isPending}
              onClick={() => setDialog("refresh")}
            >
              {kind === "plan" ? "Show the latest revision" : "Refresh"}
            </button>
          ) : (
            <p>Make a new link, or ask a planner to move this one on.</p>
          )}
        </Notice>
      )}
      <FailureNotice error={change.error} className="text-xs" />
      {dialog === "refresh" &&
        (link.plan ? (
          <RefreshPlanDialog link={link} shown={link.plan} onClose={close} />
        ) : (
          <RefreshCoverageDialog link={link} onClose={close} />
        ))}
      {dialog === "expiry" && (
        <Modal title="When should it expire?" onClose={close}>
          <ChangeForm
            submit="Save"
            send={(options, field) => callOperation("changeLink", { id, expires: readExpiry(field) ?? null }, options)}
            onDone={close}
            onCancel={close}
          >
            <ExpiryField expires={isExpired ? undefined : expires} />
          </ChangeForm>
        </Modal>
      )}
    </li>
  );
}

function describeContent({ listing, comparison }: ClientLink): string {
  if (comparison)
    return `Us against them · rival ${comparison.rivalName ? `named “${comparison.rivalName}”` : "unnamed"}`;
  if (!listing) return "Headline and map only";
  const { vendors, markup } = listing;
  return `Billboards to review · ${vendors ? "vendors shown" : "no vendors"} · ${markup ? `prices marked up ${markup}%` : "no prices"}`;
}
