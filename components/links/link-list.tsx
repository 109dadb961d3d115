import type { ReactNode } from "react";
import { useOperation } from "../data/use-operation";
import { useIsPresenter } from "../providers";
import { FailureNotice } from "../ui/failure-notice";
import { LinkRow } from "./link-row";

export function LinkList(): ReactNode {
  const { data, error } = useOperation("links", {}, { isLive: true, refetchInterval: 5000 });
  return (
    <section aria-label="Client links" className="panel">
      <h2 className="eyebrow px-4 py-3">{useIsPresenter() ? "Your client links" : "Client links"}</h2>
      <FailureNotice error={error} className="m-4 mt-0" />
      {data?.links.length === 0 && (
        <p className="border-t border-line p-4 text-muted">None. Make one from a saved plan, or in Present.</p>
      )}
      <ul>
        {data?.links.map((link) => (
          <LinkRow key={link.id} link={link} />
        ))}
      </ul>
    </section>
  );
}
