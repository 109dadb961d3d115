import { formatLength, METRES_IN, type UnitSystem } from "@/lib/units";
import { cleanText, type Rect } from "./fit-text";
import { addText, below, COLOURS, type Slide } from "./theme";

interface Curve {
  name: string;
  colour: string;
  /** The places covered at the slider's stops, and at the radius itself. */
  points: { radiusM: number; covered: number }[];
}

export interface Curves {
  curves: Curve[];
  places: number;
  radiusM: number;
  hasOwnRadii: boolean;
  units: UnitSystem;
}

/** Round stops of the slider, each about twice the last. */
const STOPS_M: Record<UnitSystem, number[]> = {
  km: [50, 100, 250, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000],
  mi: [250 / 5280, 500 / 5280, 0.25, 0.5, 1, 2, 5, 10, 20, 50].map((miles) => miles * METRES_IN.mi),
};
const MAX_STOPS = 7;

/** A chart of the share of places covered, at the radius and at the round distances nearest to it. */
export function addCurves(slide: Slide, box: Rect, { curves, places, radiusM, hasOwnRadii, units }: Curves): void {
  const measureGap = (stopM: number): number => Math.abs(Math.log(stopM / radiusM));
  const stopsM = [radiusM, ...STOPS_M[units].filter((stopM) => measureGap(stopM) > 0.2)]
    .sort((a, b) => measureGap(a) - measureGap(b))
    .slice(0, MAX_STOPS)
    .sort((a, b) => a - b);
  const series = curves.map(({ name, points }) => ({
    name: cleanText(name),
    labels: stopsM.map((stopM) => formatLength(stopM, units)),
    values: stopsM.map((stopM) => {
      const covered = points.find((point) => Math.abs(point.radiusM - stopM) < 0.01)?.covered ?? 0;
      return Number((covered / (places || 1)).toFixed(4));
    }),
  }));
  // Where every place has its own radius, the distance changes nothing.
  const isFixed = hasOwnRadii && curves.every(({ points }) => new Set(points.map(({ covered }) => covered)).size === 1);
  const bars = series.map(({ name, values }) => ({ name, labels: ["Their own radius"], values: values.slice(0, 1) }));
  const caption = `Share of locations with a billboard ${isFixed ? "in range" : "within each distance"}`;
  const note = hasOwnRadii && !isFixed ? " (a location with its own radius keeps it)" : "";
  addText(slide, caption + note, { ...box, h: 0.36 }, { fontSize: 12, bold: true });
  const [font, color] = ["Calibri", COLOURS.label];
  slide.addChart(isFixed ? "bar" : "line", isFixed ? bars : series, {
    ...below(box, 0.36),
    altText: caption,
    chartColors: curves.map(({ colour }) => colour.slice(1)),
    ...(isFixed
      ? { showValue: true, dataLabelFormatCode: "0%", dataLabelFontFace: font, barGapWidthPct: 150 }
      : { lineSize: 2.5, lineDataSymbolSize: 7 }),
    ...{ showLegend: curves.length > 1, legendPos: "b", legendFontFace: font, legendFontSize: 11, legendColor: color },
    ...{ catAxisLabelFontFace: font, catAxisLabelFontSize: 11, catAxisLabelColor: color },
    ...{ valAxisLabelFontFace: font, valAxisLabelFontSize: 11, valAxisLabelColor: color },
    ...{ valAxisMinVal: 0, valAxisMaxVal: 1, valAxisMajorUnit: 0.25, valAxisLabelFormatCode: "0%" },
    ...{ valAxisLineShow: false, catAxisLineColor: COLOURS.border, valGridLine: { color: COLOURS.rule, size: 0.5 } },
  });
}
