import type { ReactNode } from "react";
import { formatCount, formatShare } from "@/lib/format";
import type { Pitch } from "@/lib/pitch";
import { MapBoundary } from "../map/map-boundary";
import { DataCredit } from "../ui/data-credit";
import { SyntheticBadge } from "../ui/synthetic-badge";

/** Large type beside a map; on a phone, above it. */
export function PitchLayout({
  map,
  credit,
  children,
}: {
  map: ReactNode;
  credit: string | undefined;
  children: ReactNode;
}): ReactNode {
  return (
    <main className="flex min-h-dvh flex-col bg-panel lg:h-dvh lg:flex-row">
      <div className="flex flex-col gap-[2.2vh] p-5 text-base lg:w-[34vw] lg:overflow-y-auto lg:p-[2.6vw] lg:text-[1.25vw]">
        {children}
        <DataCredit credit={credit} />
      </div>
      <div className="relative min-h-[50dvh] grow">
        <MapBoundary>{map}</MapBoundary>
      </div>
    </main>
  );
}

export function Headline({
  pitch,
  isBehind,
  isSynthetic,
  level = 1,
}: {
  pitch: Pitch | undefined;
  isBehind: boolean;
  isSynthetic: boolean;
  level?: 1 | 2;
}): ReactNode {
  const Heading = `h${level}` as const;
  if (!pitch)
    return (
      <p aria-busy className="text-muted lg:my-auto">
        Counting…
      </p>
    );
  return (
    <div aria-busy={isBehind} className="space-y-[0.8em] transition-opacity delay-100 aria-busy:opacity-50 lg:my-auto">
      {isSynthetic && <SyntheticBadge />}
      <Heading aria-live="polite" className="text-[1.55em] leading-tight tracking-tight">
        <span className="block text-[1.9em] font-semibold">
          <span className="text-place">{formatCount(pitch.covered)}</span> of {formatCount(pitch.places)}
        </span>{" "}
        {pitch.claim}
      </Heading>
      <p className="text-muted">
        {formatShare(pitch.covered, pitch.places)} covered · {pitch.support}
      </p>
    </div>
  );
}
