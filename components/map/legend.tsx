import { LoaderCircle } from "lucide-react";
import type { CSSProperties, ReactNode } from "react";
import { FailureNotice } from "../ui/failure-notice";
import { useIsWide } from "../ui/use-media-query";
import { css, type Palette, rampColour } from "./palette";
import type { LayerName, SearchLayers } from "./use-search-layers";

const HEXAGON = "polygon(25% 7%, 75% 7%, 100% 50%, 75% 93%, 25% 93%, 0 50%)";

function entries(palette: Palette): { name: LayerName; label: string; swatch: CSSProperties }[] {
  return [
    { name: "planned", label: "In the plan", swatch: { background: css(rampColour(palette.ramp, 0.85)) } },
    { name: "uncovered", label: "Uncovered places", swatch: { background: css(palette.uncovered), scale: 0.85 } },
    { name: "ranks", label: "Ranks", swatch: { background: css(palette.ink) } },
    { name: "matches", label: "Matches", swatch: { background: css(rampColour(palette.ramp, 0.55)), scale: 0.7 } },
    { name: "others", label: "Other billboards", swatch: { background: css(palette.other), scale: 0.5 } },
    { name: "places", label: "Places", swatch: { border: `4px solid ${css(palette.place)}`, scale: 0.8 } },
    { name: "circles", label: "Radius", swatch: { border: `1.25px solid ${css(palette.place)}` } },
    {
      name: "rings",
      label: "H3 rings",
      swatch: { background: css(palette.ring), opacity: 0.45, clipPath: HEXAGON, borderRadius: 0 },
    },
  ];
}

/** A switch and a key for each layer, with a word on anything that is not drawn. */
export function Legend({ layers, palette }: { layers: SearchLayers; palette: Palette }): ReactNode {
  const isWide = useIsWide();
  const scale = layers.byName.matches?.scale;
  return (
    <details
      open={isWide}
      aria-label="Legend"
      aria-busy={layers.isLoading}
      className="panel pointer-events-auto max-h-full overflow-y-auto px-3 py-2 text-xs open:w-64"
    >
      <summary className="eyebrow">
        Layers
        {layers.isLoading && <LoaderCircle className="ml-1.5 inline size-3 motion-safe:animate-spin" />}
      </summary>
      {layers.offered
        .flatMap((offered) => entries(palette).filter(({ name }) => name === offered))
        .map(({ name, label, swatch }) => {
          const isShown = !layers.hidden.includes(name);
          return (
            <div key={name}>
              <label className="flex h-6 cursor-pointer items-center gap-2 whitespace-nowrap">
                <input type="checkbox" checked={isShown} onChange={() => layers.toggle(name)} />
                <span className="size-3.5 shrink-0 rounded-full" style={swatch} />
                {label}
                <span className="ml-auto truncate text-[11px] text-muted">{isShown && layers.byName[name]?.note}</span>
              </label>
              {name === "matches" && scale && (
                <div className="mb-1 ml-5.5 text-[11px] text-muted">
                  <div
                    className="h-1.5 rounded-full"
                    style={{ background: `linear-gradient(to right, ${palette.ramp.map(css).join(", ")})` }}
                  />
                  <p className="flex justify-between">
                    <span>{scale.low}</span> {scale.title} <span>{scale.high}</span>
                  </p>
                </div>
              )}
            </div>
          );
        })}
      <FailureNotice error={layers.error} />
    </details>
  );
}
