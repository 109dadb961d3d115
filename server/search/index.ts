// Code outside this folder imports the search only from here.

export { prepareTree } from "../datasets/cell-tree/open-tree";
export { type CauseLadder, ringCause, searchCauses } from "./causes";
export { chooseStrategy, type Strategy } from "./choose-strategy";
export { billboardColumns, describedRows, describeNearest, describePage, PLACE_NAME } from "./describe-billboards";
export { type Band, findBand } from "./find-band";
export { findRanks, type ScoredPoint } from "./find-ranks";
export {
  arcOfChord,
  cellAt,
  chordLimitSql,
  chordTo,
  circleColumns,
  eachRingCell,
  IN_CIRCLE,
  NEAREST_CHORD,
  NEAREST_PLACE,
  placeRim,
} from "./geometry-sql";
export {
  billboardCondition,
  inventoryCondition,
  selectCovered,
  selectGaps,
  selectInRange,
  selectMatchedPoints,
  selectMatches,
  selectNearest,
  selectPairs,
  shareJoin,
} from "./join";
export type { PointColumn } from "./join-part";
export { type RowRef, selectListed, toRowKey } from "./listed-rows";
export { matchValues } from "./match-values";
export { loadOtherOffers, markOtherOffers, UNIT_KEY } from "./other-offers";
export { queryRanking } from "./query-ranking";
export { queryTotals } from "./query-totals";
export { placesNear, resolveScope, resolveUnpricedScope } from "./resolve-scope";
export { candidatePairs, isTooCostly } from "./ring-budget";
export { cellSpheres } from "./ring-join";
export * from "./scope";
export { search } from "./search";
export { buildSortKey, orderMatches } from "./sort-key";
