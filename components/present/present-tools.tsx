import { ImageDown, X } from "lucide-react";
import type { ReactNode } from "react";
import type { LinkView } from "@/lib/client-link";
import type { Bounds } from "@/lib/geo/bounds";
import { SHOWN_IN_PRESENT } from "@/lib/pitch";
import { ShareButton } from "../links/share-button";
import type { CameraControls } from "../map/camera-controls";
import { PALETTES } from "../map/palette";
import type { Slide } from "../map/slide-image";
import { useTheme } from "../ui/use-theme";

interface PresentToolsProps {
  view: LinkView | undefined;
  box?: Bounds | undefined;
  slide: Slide | undefined;
  /** Undefined while the map is not ready for its picture. */
  camera: CameraControls | undefined;
  /** The query that Present's address stands for. */
  hidden: string;
  children?: ReactNode;
}

/** Shares, pictures or leaves what is presented. */
export function PresentTools({ view, box, slide, camera, hidden, children }: PresentToolsProps): ReactNode {
  const palette = PALETTES[useTheme()[0]];
  return (
    <div className="flex items-center gap-2 text-[13px]">
      <div className="grow">{children}</div>
      <ShareButton link={view && slide ? { ...view, label: slide.title } : undefined} box={box} />
      <button
        type="button"
        className="icon-button"
        aria-label="Save a picture"
        title="Save a picture"
        disabled={!slide || !camera}
        onClick={() => slide && camera?.saveSlide(slide, palette)}
      >
        <ImageDown />
      </button>
      <button
        type="button"
        className="icon-button"
        aria-label="Leave the presentation"
        title="Leave"
        onClick={() => location.assign(searchAddress(hidden))}
      >
        <X />
      </button>
    </div>
  );
}

function searchAddress(hidden: string): string {
  const shown = [...new URLSearchParams(location.search)].filter(([key]) => SHOWN_IN_PRESENT.includes(key));
  // A presenter is sent nothing of a plan's brief, and came from the list of plans.
  return `${hidden ? `/?${hidden}&` : "/plans?"}${new URLSearchParams(shown)}`;
}
