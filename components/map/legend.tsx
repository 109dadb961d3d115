import { ChevronDown, LoaderCircle } from "lucide-react";
import { type CSSProperties, type ReactNode, useId, useState } from "react";
import { FailureNotice } from "../ui/failure-notice";
import { useIsWide } from "../ui/use-media-query";
import { COLOUR_LABELS, COLOUR_MODES, type ColourMode } from "./colours/colouring";
import { useColourMode } from "./colours/use-colouring";
import { describeLayers } from "./legend-entries";
import { Swatch } from "./map-key";
import { css, type Palette } from "./palette";
import type { LayerName } from "./use-layer-switches";
import type { SearchLayers } from "./use-search-layers";

interface LegendProps {
  layers: SearchLayers;
  palette: Palette;
}

/** Where a layer is not a plain disc of its colour. */
const SHAPES: Partial<Record<LayerName, CSSProperties>> = {
  others: { scale: 0.65 },
  circles: { opacity: 0.3 },
  rings: { opacity: 0.5, clipPath: "polygon(25% 7%, 75% 7%, 100% 50%, 75% 93%, 25% 93%, 0 50%)" },
};

/** What the colours mean, a switch for each layer, and a word on anything that is not drawn. */
export function Legend({ layers, palette }: LegendProps): ReactNode {
  const isWide = useIsWide();
  const [isOpen = isWide, setIsOpen] = useState<boolean>();
  const [mode, setMode] = useColourMode();
  const bodyId = useId();
  const entries = describeLayers(palette);
  const notes = layers.offered.flatMap((name) => {
    const note = layers.shows(name) && layers.byName[name]?.note;
    return note ? `${entries[name].label}: ${note}` : [];
  });
  return (
    <fieldset
      aria-label="Legend"
      aria-busy={layers.isLoading}
      className={`panel pointer-events-auto max-h-full min-w-0 overflow-y-auto rounded-lg px-2 py-1 text-[11px] ${isOpen ? "w-60" : ""}`}
    >
      <div className="flex items-center gap-1">
        <label className="flex items-center gap-0.5 whitespace-nowrap text-muted">
          Colour by
          <select
            className="field-sizing-content h-6 rounded bg-panel px-0.5 text-xs font-semibold text-ink hover:bg-sunken"
            value={mode}
            onChange={({ target }) => setMode(target.value as ColourMode)}
          >
            {COLOUR_MODES.map((each) => (
              <option key={each} value={each}>
                {COLOUR_LABELS[each]}
              </option>
            ))}
          </select>
        </label>
        <LoaderCircle
          className={`ml-auto size-3! text-muted ${layers.isLoading ? "motion-safe:animate-spin" : "invisible"}`}
        />
        <button
          type="button"
          className="icon-button -mr-1 size-6"
          aria-label="Key and layers"
          aria-expanded={isOpen}
          aria-controls={bodyId}
          onClick={() => setIsOpen(!isOpen)}
        >
          <ChevronDown className={isOpen ? "" : "rotate-180"} />
        </button>
      </div>
      <div id={bodyId} hidden={!isOpen}>
        <ColourKey layers={layers} palette={palette} />
        <div className="mt-1 grid grid-cols-[auto_auto] gap-x-1.5 border-t border-line pt-0.5">
          {layers.offered.map((name) => (
            <label key={name} className="flex h-6 cursor-pointer items-center gap-1 whitespace-nowrap">
              <input
                type="checkbox"
                className="size-3"
                checked={layers.shows(name)}
                onChange={() => layers.toggle(name)}
              />
              <span className="flex" style={SHAPES[name]}>
                <Swatch {...entries[name]} className="size-2.5" />
              </span>
              {entries[name].label}
            </label>
          ))}
        </div>
        {notes.map((note) => (
          <p key={note} className="text-[10px] leading-3.5 text-muted">
            {note}
          </p>
        ))}
      </div>
      <FailureNotice error={layers.error} />
    </fieldset>
  );
}

function ColourKey({ layers: { cells, colouring }, palette }: LegendProps): ReactNode {
  const [mode] = useColourMode();
  if (cells)
    return (
      <div className="text-muted">
        <div
          className="h-1.5 rounded-full"
          style={{ background: `linear-gradient(to right, ${palette.ramp.map(css).join(", ")})` }}
        />
        <p className="flex justify-between">
          <span>1</span> matches per cell <span>{cells.most}</span>
        </p>
        <p>Zoom in to colour by {mode === "cpm" ? "CPM" : mode}.</p>
      </div>
    );
  if (!colouring?.key.length) return <p className="text-muted">{colouring?.caption}</p>;
  return (
    <ul
      aria-label="Colours in view"
      className="grid grid-flow-col grid-cols-2 gap-x-2 leading-4"
      style={{ gridTemplateRows: `repeat(${Math.ceil(colouring.key.length / 2)}, auto)` }}
    >
      {colouring.key.map((entry) => (
        <li key={`${entry.label} ${entry.colour}`} title={entry.label} className="flex items-center gap-1.5">
          <Swatch {...entry} className="size-2.5" />
          <span className="truncate">{entry.label}</span>
        </li>
      ))}
    </ul>
  );
}
