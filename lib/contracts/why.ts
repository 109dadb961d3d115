import {
  type Alternatives,
  alternativesRequestSchema,
  type PlaceRows,
  placeRowsRequestSchema,
  type Swapped,
  swapRequestSchema,
} from "../by-place";
import {
  type ChoiceReason,
  choiceRequestSchema,
  type LeftOut,
  leftOutRequestSchema,
  type RankReason,
  rankRequestSchema,
} from "../why";
import { screenRead, typed } from "./contract";

export const WHY_CONTRACTS = {
  placeRows: screenRead("/places/rows", placeRowsRequestSchema, typed<PlaceRows>()),
  alternatives: screenRead("/places/alternatives", alternativesRequestSchema, typed<Alternatives>()),
  /** It saves nothing. */
  swap: screenRead("/places/swap", swapRequestSchema, typed<Swapped>()),
  leftOut: screenRead("/why/left-out", leftOutRequestSchema, typed<LeftOut>()),
  explainRank: screenRead("/why/rank", rankRequestSchema, typed<RankReason>()),
  explainChoice: screenRead("/why/choice", choiceRequestSchema, typed<ChoiceReason>()),
};
