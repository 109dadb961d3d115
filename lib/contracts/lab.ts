import {
  type CellFacts,
  cellRequestSchema,
  type Funnel,
  type IndexRun,
  type Inspection,
  type RingGrid,
  type WorstCases,
} from "../lab";
import { probeRequestSchema } from "../map-data";
import { questionSchema } from "../search-request";
import { screenRead, typed } from "./contract";

export const LAB_CONTRACTS = {
  labCell: screenRead("/lab/cell", cellRequestSchema, typed<CellFacts>()),
  labFunnel: screenRead("/lab/funnel", questionSchema, typed<Funnel>()),
  labGrid: screenRead("/lab/grid", questionSchema, typed<RingGrid>()),
  labIndexes: screenRead("/lab/indexes", probeRequestSchema, typed<IndexRun[]>()),
  labInspect: screenRead("/lab/inspect", probeRequestSchema, typed<Inspection>()),
  labWorst: screenRead("/lab/worst", questionSchema, typed<WorstCases>()),
};
