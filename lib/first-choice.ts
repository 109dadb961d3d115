import { type Dataset, DEMO_BRAND } from "./dataset";
import { type SearchUrl, type UrlChange, WITHOUT_BILLBOARD_CONDITIONS, WITHOUT_PLACE_CONDITIONS } from "./search-url";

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
