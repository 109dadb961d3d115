import { Menu } from "@base-ui/react/menu";
import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { type ExportSource, exportLink } from "@/lib/export";

const FORMATS = { xlsx: "Excel workbook", csv: "CSV", geojson: "GeoJSON" } as const;
const ITEM = "block cursor-pointer rounded px-2.5 py-1.5 outline-none data-highlighted:bg-accent-wash";

export function ExportMenu({
  source,
  onSlide,
}: {
  source: ExportSource | undefined;
  onSlide?: (() => void) | undefined;
}): ReactNode {
  return (
    <Menu.Root modal={false}>
      <Menu.Trigger className="button" disabled={!source}>
        <Download /> Export
      </Menu.Trigger>
      <Menu.Portal>
        <Menu.Positioner sideOffset={4} align="end" className="z-50">
          <Menu.Popup className="panel rounded-lg p-1 outline-none">
            {source &&
              (Object.keys(FORMATS) as (keyof typeof FORMATS)[]).map((format) => (
                <Menu.Item key={format} className={ITEM} render={<a href={exportLink(format, source)} download />}>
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
    </Menu.Root>
  );
}
