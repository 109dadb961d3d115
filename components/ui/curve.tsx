import type { PointerEvent, ReactNode } from "react";

interface CurveProps {
  label: string;
  /** Ascending in `x`, with `y` from 0 to 1. */
  points: { x: number; y: number }[];
  marker: { x: number; y: number };
  isLog?: boolean;
  ticks: number[];
  format(x: number): string;
  /** Makes it a control: dragging it, or the arrow keys, picks a point. */
  onPick(x: number): void;
  /** For a pick that is slow, or that redraws the curve under the pointer. */
  picksOnRelease?: boolean;
  className?: string | undefined;
}

/** A share of the places against one quantity. */
export function Curve({
  label,
  points,
  marker,
  isLog,
  ticks,
  format,
  onPick,
  picksOnRelease,
  className = "h-28",
}: CurveProps): ReactNode {
  const scale = isLog ? Math.log : Number;
  const [from, to] = [scale(points[0]?.x ?? 0), scale(Math.max(points.at(-1)?.x ?? 1, marker.x))];
  const across = (x: number): number => (100 * (scale(x) - from)) / (to - from || 1);
  const line = points.map(({ x, y }) => `${across(x)},${100 - 100 * y}`).join(" ");
  const nearest = (percent: number): number =>
    points.reduce(
      (best, point, index) =>
        Math.abs(across(point.x) - percent) < Math.abs(across(points[best]?.x ?? 0) - percent) ? index : best,
      0,
    );
  const pick = (index: number): void => void (points[index] && onPick(points[index].x));
  const drag = ({ type, buttons, clientX, currentTarget, pointerId }: PointerEvent): void => {
    if (type === "pointerdown") currentTarget.setPointerCapture(pointerId);
    if (picksOnRelease ? type !== "pointerup" : buttons !== 1) return;
    const { left, width } = currentTarget.getBoundingClientRect();
    pick(nearest((100 * (clientX - left)) / width));
  };
  const current = nearest(across(marker.x));
  return (
    <div className="pr-2 pb-[1.6em] pl-[3em] text-[0.85em] text-muted">
      <div
        className={`relative cursor-ew-resize touch-none rounded-sm has-focus-visible:outline-2 has-focus-visible:outline-accent ${className}`}
        onPointerDown={drag}
        onPointerMove={drag}
        onPointerUp={drag}
      >
        <input
          type="range"
          className="sr-only"
          aria-label={label}
          aria-valuetext={`${format(marker.x)}: ${Math.round(100 * marker.y)}% covered`}
          max={points.length - 1}
          value={current}
          onChange={({ target }) => pick(target.valueAsNumber)}
        />
        {[0, 50, 100].map((share) => (
          <div key={share} className="absolute inset-x-0 border-t border-line" style={{ bottom: `${share}%` }}>
            <span className="absolute right-full -translate-y-1/2 pr-1">{share}%</span>
          </div>
        ))}
        {ticks.map((x) => (
          <span
            key={x}
            className="absolute top-full -translate-x-1/2 pt-1 whitespace-nowrap"
            style={{ left: `${across(x)}%` }}
          >
            {format(x)}
          </span>
        ))}
        <svg
          viewBox="0 0 100 100"
          preserveAspectRatio="none"
          aria-hidden
          className="absolute inset-0 size-full overflow-visible"
        >
          <polygon points={`0,100 ${line} ${across(points.at(-1)?.x ?? 0)},100`} className="fill-place/12" />
          <polyline points={line} vectorEffect="non-scaling-stroke" className="fill-none stroke-place stroke-2" />
        </svg>
        <div className="absolute inset-y-0 border-l border-ink/40" style={{ left: `${across(marker.x)}%` }}>
          <span
            className="absolute size-3.5 -translate-x-1/2 translate-y-1/2 rounded-full border-2 border-panel bg-ink"
            style={{ bottom: `${100 * marker.y}%` }}
          />
        </div>
      </div>
    </div>
  );
}
