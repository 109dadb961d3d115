import { type Dataset, DEMO_BRAND } from "./dataset";
import { type SearchUrl, type UrlChange, WITHOUT_BILLBOARD_CONDITIONS, WITHOUT_PLACE_CONDITIONS } from "./search-url";
import { METRES_IN } from "./units";

/** What an address that leaves the distance open is given, where miles are usual. Elsewhere it needs nothing. */
export const IN_MILES = { units: "mi", radius: METRES_IN.mi / 2 } as const;

/** As `units`, it leaves the distance open in an address that names its billboards. */
export const LOCAL_UNITS = "local";

/** A ring, a budget or a saved plan with no radius beside it was meant for 1 km. */
export const SETTLE_DISTANCE = ["radius", "units", "k", "budget", "plan"] as const;

/** The newest imported pair if there is one, and otherwise the demo. Whatever else the address says stays. */
export function firstChoice(datasets: Dataset[], url: Partial<SearchUrl> = {}): UrlChange {
  const choices = [false, true].map((synthetic) => chooseNewestPair(datasets, synthetic));
  const { billboards, places, brand } =
    choices.find((choice) => choice.billboards && choice.places) ??
    choices.find((choice) => choice.billboards || choice.places) ??
    {};
  const namesGroup =
    url.brand?.length || url.category || url["place-where"]?.some(({ column }) => /^(brand|category)$/i.test(column));
  return { ...(billboards && { billboards }), ...(places && { places }), ...(brand && !namesGroup && { brand }) };
}

/** The newest billboards and places of the demo, or of what was imported. The two are never mixed. */
export function chooseNewestPair(datasets: Dataset[], synthetic: boolean): UrlChange {
  const newest = (kind: Dataset["kind"]): string | null =>
    datasets.find((dataset) => dataset.kind === kind && dataset.synthetic === synthetic)?.name ?? null;
  const billboards = newest("billboards");
  return {
    billboards: billboards === null ? null : [billboards],
    places: newest("places"),
    ...WITHOUT_BILLBOARD_CONDITIONS,
    exclude: null,
    area: null,
    brand: synthetic ? [DEMO_BRAND] : null,
    category: null,
    ...WITHOUT_PLACE_CONDITIONS,
  };
}

/** Moves to another dataset of places. Crossing between the demo and imported data changes the billboards too. */
export function choosePlaces(datasets: Dataset[], url: SearchUrl, chosen: Dataset): UrlChange {
  return {
    ...(chosen.synthetic !== isOnDemo(datasets, url) && chooseNewestPair(datasets, chosen.synthetic)),
    places: chosen.name,
    // What an address says before any dataset is chosen is meant for the first one.
    ...(url.places !== null && WITHOUT_PLACE_CONDITIONS),
    ...(url.places !== null && !chosen.synthetic && { brand: null, category: null }),
  };
}

/** Undefined until a dataset is chosen. */
export function isOnDemo(datasets: Dataset[], { billboards, places }: SearchUrl): boolean | undefined {
  const find = (kind: Dataset["kind"], name: string | null | undefined): Dataset | undefined =>
    datasets.find((dataset) => dataset.kind === kind && dataset.name === name);
  return (find("billboards", billboards[0]) ?? find("places", places))?.synthetic;
}
