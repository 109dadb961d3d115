import { Menu } from "@base-ui/react/menu";
import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import type { ExportSource } from "@/lib/export";
import { callOperation, operationUrl } from "../data/call-operation";
import { isRefusedAs } from "../data/failures";
import { FailureNotice } from "../ui/failure-notice";
import { Modal } from "../ui/modal";

const FORMATS = { xlsx: "Excel workbook", csv: "CSV", geojson: "GeoJSON" } as const;
type Format = keyof typeof FORMATS;
const ITEM = "block cursor-pointer rounded px-2.5 py-1.5 outline-none data-highlighted:bg-accent-wash";

/** A list of changes is a table to send, not a map. */
const listFormats = (source: ExportSource): Format[] =>
  "plan" in source || "search" in source ? ["xlsx", "csv", "geojson"] : ["xlsx", "csv"];

interface ExportMenuProps {
  source: ExportSource | undefined;
  label?: string;
  onSlide?: (() => void) | undefined;
  /** The draft is gone from the server, so nothing was exported. */
  onExpired?(): void;
}

export function ExportMenu({ source, label = "Export", onSlide, onExpired }: ExportMenuProps): ReactNode {
  const download = useMutation({
    async mutationFn({ format, source }: { format: Format; source: ExportSource }): Promise<void> {
      // A page cannot see why a download failed, so it first asks whether the plan is there and the user signed in.
      const plan = "plan" in source ? source.plan : "changes" in source && source.changes;
      await (plan ? callOperation("planPage", { source: plan }) : callOperation("datasets", {}));
      const href = operationUrl("download", { format, source });
      Object.assign(document.createElement("a"), { href, download: "" }).click();
    },
    onError(error) {
      if (!onExpired || !isRefusedAs(error, "stale")) return;
      onExpired();
      download.reset();
    },
  });
  return (
    <Menu.Root modal={false}>
      <Menu.Trigger className="button" disabled={!source}>
        <Download /> {label}
      </Menu.Trigger>
      <Menu.Portal>
        <Menu.Positioner sideOffset={4} align="end" className="z-50">
          <Menu.Popup className="panel rounded-lg p-1 outline-none">
            {source &&
              listFormats(source).map((format) => (
                <Menu.Item key={format} className={ITEM} onClick={() => download.mutate({ format, source })}>
                  {FORMATS[format]}
                </Menu.Item>
              ))}
            {onSlide && (
              <Menu.Item className={ITEM} onClick={onSlide}>
                Picture for a slide
              </Menu.Item>
            )}
          </Menu.Popup>
        </Menu.Positioner>
      </Menu.Portal>
      {download.error && (
        <Modal title="Nothing was exported" onClose={download.reset}>
          <FailureNotice error={download.error} />
        </Modal>
      )}
    </Menu.Root>
  );
}
