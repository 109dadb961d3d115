import { mapRequests } from "@/lib/map-data";
import { questionSchema } from "@/lib/search-request";
import { METRES_IN } from "@/lib/units";
import { runOperation } from "@/server/operations/run-operation";
import { buildRequest, type Scenario } from "./scenarios";
import { findBlockInView } from "./simulated-screen";
import { cold } from "./timing";

export interface VersusRun {
  places: number;
  radiusM: number;
  /** All that the screen asks for, with the whole country in view. */
  coverageMs: number;
  versusMs: number;
  /** Only the one curve, against the two with the headline. */
  curveMs: number;
  curvesMs: number;
}

const SCENARIOS: Scenario[] = [
  { places: 640, radiusM: METRES_IN.mi },
  { places: 4200, radiusM: 10 * METRES_IN.mi },
  { places: 35000, radiusM: 1000 },
  { places: 170000, radiusM: 500 },
];

/** The two largest vendors against each other, and the same search's coverage. */
export async function measureVersus(): Promise<VersusRun[]> {
  const caller = { actor: { role: "planner" }, origin: "" } as const;
  const block = findBlockInView({ lat: 39, lon: -97, zoom: 3.5 });
  const runs = [];
  for (const scenario of SCENARIOS) {
    const request = buildRequest(scenario);
    const question = questionSchema.parse(request);
    const [us, them] = await runOperation("matchValues", { of: question, column: "vendor" }, caller);
    const sides = { us: { vendor: us?.value ?? "" }, them: { vendor: them?.value ?? "" } };
    const askCurve = (): Promise<unknown> => runOperation("coverageCurve", question, caller);
    const askCurves = (): Promise<unknown> => runOperation("versus", { ...question, ...sides }, caller);
    const askShared = (): Promise<unknown>[] => [
      runOperation("rank", request, caller),
      runOperation("totals", question, caller),
      runOperation("uncoveredPlaces", { question }, caller),
      runOperation("mapPlaces", mapRequests(question, block).places, caller),
    ];
    const coverage = await cold(() =>
      Promise.all([
        ...askShared(),
        askCurve(),
        runOperation("mapMatches", { question, block }, caller),
        runOperation("mapUncovered", { question, block }, caller),
      ]),
    );
    const versus = await cold(() =>
      Promise.all([
        ...askShared(),
        askCurves(),
        runOperation("vendors", { billboards: request.billboards }, caller),
        runOperation("mapVersus", { question, block, ...sides }, caller),
      ]),
    );
    const [curveMs, curvesMs] = [(await cold(askCurve)).ms, (await cold(askCurves)).ms];
    runs.push({ ...scenario, coverageMs: coverage.ms, versusMs: versus.ms, curveMs, curvesMs });
  }
  return runs;
}
