import { FINEST_ROOT, type Ring, rootRing } from "@/lib/geo/ring";
import type { Lane } from "../clickhouse/lanes";
import type { Circles } from "../conditions/circles";
import type { StoredDataset } from "../datasets/catalogue";
import { CONTENDER_DEPTH } from "../datasets/contenders";
import { log } from "../log";
import { countBillboards, isExact, type Scope } from "./scope";

/** How a search is answered. It changes the speed, never the result. */
export interface Strategy extends WalkPlan {
  /** Every pair in the rings is measured, or trees of cells are walked, or a chosen ring that can miss is followed. */
  join: "plain" | "tree" | "ring";
  /** The best of the stored contenders, of the matches, or of a scan are measured; or every match is. */
  list: "contenders" | "matches" | "scan" | "measure-all";
  /** Whether the rows in the circles are stored, for a screen's list, totals and map to share. */
  sharesJoin: boolean;
}

/** How circles go down a tree of cells. */
export interface WalkPlan {
  walk: Walk;
  /** The ring by which circles that walk together enter. */
  entry: Ring;
  /** How many levels a walk steps down from the cells of the root ring. */
  depth: number;
  /** The same for a walk that seeks each billboard's nearest place. */
  nearestDepth: number;
}

/** Circles walk a tree each by itself, or together, or together after one from each cell has settled most nodes. */
type Walk = "apart" | "together" | "settled-first";

export interface SearchOptions {
  signal?: AbortSignal | undefined;
  /** Overrides any part of the choice that can give the right answer. */
  force?: Partial<Strategy> | undefined;
  onStrategy?: ((used: Strategy) => void) | undefined;
}

const PLAIN_BILLBOARDS = 100_000;
const PLAIN_PAIRS = 2_000_000;
/** Rings round this many billboards cost about as much as a walk. */
export const MAX_SHORTLIST = 20_000;
/** A walk for fewer places costs less than a scan of every score. */
export const FEW_PLACES = 10_000;
/** Where a shortlist this long will do, matches are too many to score them all. */
const QUICK_SHORTLIST = 1000;
/** Each tree adds to the time that a query takes to plan. */
const MAX_TREES = 4;
const WORTH_A_TREE = 2000;
/** Places × radius² up to which few circles overlap. */
const SPARSE_KM2 = 12_000;
/** For more places than this, seven coarser cells and one more level cost less than nineteen cells. */
const MANY_PLACES = 20_000;
const COUNTLESS_PLACES = 1_000_000;

/** `end` is the rank at which the wanted page ends. */
export function chooseStrategy(scope: Scope, end = 0, force: Partial<Strategy> = {}, weighsDistance = false): Strategy {
  const automatic = isSmall(scope) ? "plain" : "tree";
  const join = isExact(scope) ? (force.join ?? automatic) : "ring";
  // Storing cannot be cancelled, so it must be quick.
  const sharesJoin = join === "tree" && (force.sharesJoin ?? scope.circles.count <= COUNTLESS_PLACES);
  const wanted = force.list ?? chooseList(scope, end, sharesJoin, weighsDistance);
  const hasContenders = splitDatasets(scope).walked.every(
    ({ reachRange, costRange }) => reachRange.length + costRange.length,
  );
  // A shortlist knows of no map view.
  const canShortlist = join === "tree" && !scope.conditions.some(({ kind }) => kind === "bounds");
  const list = !canShortlist ? "measure-all" : wanted === "contenders" && !hasContenders ? "scan" : wanted;
  return { join, list, ...chooseWalk(scope, scope.circles, force), sharesJoin };
}

function isSmall({ billboardSets, billboardCount, circles, exclusions }: Scope): boolean {
  // A large inventory's exclusions are already in its flags, which only a walk reads.
  const scanned = exclusions.length > 0 ? countBillboards(billboardSets) : billboardCount;
  return scanned <= PLAIN_BILLBOARDS && billboardCount * circles.count <= PLAIN_PAIRS;
}

function chooseList(scope: Scope, end: number, sharesJoin: boolean, weighsDistance: boolean): Strategy["list"] {
  const length = guessShortlist(scope, end);
  const isFew = scope.circles.count <= FEW_PLACES;
  // Where distance counts, a shortlist seldom settles the page, and rare matches are soon all measured.
  if (isFew && sharesJoin && length > QUICK_SHORTLIST)
    return end <= CONTENDER_DEPTH && !weighsDistance ? "matches" : "measure-all";
  if (length <= CONTENDER_DEPTH) return "contenders";
  return length <= MAX_SHORTLIST && !isFew ? "scan" : "measure-all";
}

/** How many of the best billboards probably hold `end` matches, if billboards and places crowd in the same towns. */
export function guessShortlist({ circles, conditions }: Scope, end: number): number {
  const spreadKm = (Math.sqrt(circles.count) * circles.meanM) / 1000;
  const matchedShare = 1 - Math.exp(-spreadKm / 450);
  return Math.ceil(((conditions.length > 0 ? 2.5 : 1.35) * end) / matchedShare) + 30;
}

/** `circles` are the scope's own, or those of one of its exclusions. */
export function chooseWalk({ uncrowdedResolution }: Scope, circles: Circles, force: Partial<WalkPlan> = {}): WalkPlan {
  const { count, widestM, meanM, ownRadii } = circles;
  const [root, coarse] = [rootRing(widestM), rootRing(widestM, 1)];
  // It ends in cells whose edge is about a third of the radius, and never above resolution 6, where towns are crowded.
  const end = meanM > 7000 ? 6 : meanM > 2700 ? 7 : meanM > 400 ? 8 : 9;
  const depth = Math.max(0, force.depth ?? end - root.resolution, uncrowdedResolution - root.resolution);
  // Many places can be nearest somewhere in a large node, so that walk goes further down.
  const nearestEnd = count > MANY_PLACES ? 9 : count > 300 ? 8 : 0;

  const isSparse = count * (meanM / 1000) ** 2 <= SPARSE_KM2 && meanM <= 3500;
  const isPiledUp = count > COUNTLESS_PLACES && meanM > 2700;
  const wanted = force.walk ?? (isSparse ? "apart" : isPiledUp ? "settled-first" : "together");
  // Apart, every circle would go through a crowd of billboards on one spot again.
  const isUnfit = wanted === "apart" ? uncrowdedResolution > FINEST_ROOT : wanted === "settled-first" && !!ownRadii;
  return {
    walk: isUnfit ? "together" : wanted,
    entry: count > MANY_PLACES && coarse.resolution >= 6 ? coarse : root,
    depth,
    nearestDepth: Math.max(depth, nearestEnd - root.resolution),
  };
}

/** The datasets whose trees are walked, and the small ones that are joined together beside them. */
export function splitDatasets({ billboardSets }: Scope): Record<"walked" | "loose", StoredDataset[]> {
  const bySize = billboardSets.toSorted((a, b) => b.importedRows - a.importedRows);
  const large = bySize.filter(({ importedRows }) => importedRows >= WORTH_A_TREE);
  const walked = (large.length > 0 ? large : bySize).slice(0, MAX_TREES);
  return { walked, loose: bySize.slice(walked.length) };
}

/** A plain join is quick, and so must never wait behind a large search. */
export const chooseLane = ({ join }: Strategy, usual: Lane): Lane => (join === "plain" ? "small" : usual);

export function reportStrategy(answer: "list" | "totals", used: Strategy, { onStrategy }: SearchOptions): void {
  const { entry, ...choices } = used;
  log("strategy", { answer, ...choices, ...entry });
  onStrategy?.(used);
}
