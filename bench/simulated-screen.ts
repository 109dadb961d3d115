import type { JsonOperation } from "@/components/data/call-operation";
import type { Input } from "@/lib/contracts";
import { boundsOfPoint, padBounds } from "@/lib/geo/bounds";
import { type Camera, findTileBlock, metresPerPixel } from "@/lib/geo/mercator";
import { mapRequests, type TileBlock } from "@/lib/map-data";
import { type Question, questionSchema, type SearchRequest } from "@/lib/search-request";
import type { AppClient } from "./app-client";

export interface ScreenState {
  request: SearchRequest;
  camera: Camera;
  /** What has been typed into the brand picker. */
  typed: string;
  /** The column whose values the filter editor lists. It stays open, and counts again for each new question. */
  column?: string | undefined;
}

export interface Screen {
  /** Changes the state, and resolves when the list, totals and map all show it. */
  show(change: Partial<ScreenState>): Promise<void>;
  /** Resolves when nothing at all is loading. */
  close(): Promise<unknown>;
}

/** Hears of each request that was not superseded. */
export type OnRequest = (name: string, ms: number, error?: unknown) => void;

const POLL_MS = 5000;
const SHOWN = ["totals", "mapMatches", "mapPlaces", "mapInventory"];

/** The tiles under a window of 1,440 by 900 pixels. */
export function findBlockInView(camera: Camera): TileBlock {
  const pad = (pixels: number): TileBlock["bounds"] =>
    padBounds(boundsOfPoint(camera), pixels * metresPerPixel(camera));
  const [{ west, east }, { south, north }] = [pad(720), pad(450)];
  return findTileBlock({ west, east, south, north }, camera.zoom);
}

/** Sends the requests of the search screen's Ranking view, in the same order, with its scripts taken as cached. */
export function simulateScreen(app: AppClient, first: ScreenState, onRequest: OnRequest, closing: AbortSignal): Screen {
  let state = first;
  let answer: { request: SearchRequest; question: Question } | undefined;
  let placesId: string | undefined;
  let opening: Promise<void> | undefined;
  let listing: Promise<void> | undefined;
  let poll: NodeJS.Timeout | undefined;
  const loading = new Map<string, { key: string; done: Promise<unknown>; cancel: AbortController }>();

  async function watch<Value>(name: string, work: Promise<Value>, superseded?: AbortSignal): Promise<Value> {
    const began = performance.now();
    try {
      const value = await work;
      onRequest(name, performance.now() - began);
      return value;
    } catch (error) {
      if (!superseded?.aborted) onRequest(name, performance.now() - began, error);
      throw error;
    }
  }

  /** As `useOperation`: a new input aborts the last, whose waiters then wait for the new one. */
  function load<Name extends JsonOperation>(name: Name, input: Input<Name>): void {
    const [key, earlier] = [JSON.stringify(input), loading.get(name)];
    if (earlier?.key === key) return;
    earlier?.cancel.abort();
    const cancel = new AbortController();
    const sent = app.send(name, input, { signal: AbortSignal.any([cancel.signal, closing]) });
    const done = watch(name, sent, cancel.signal).catch((error) =>
      cancel.signal.aborted ? loading.get(name)?.done : Promise.reject(error),
    );
    // `onRequest` has heard of it, whether or not an action waits for it.
    done.catch(() => undefined);
    loading.set(name, { key, done, cancel });
  }

  function render(): void {
    if (placesId) load("brands", { places: placesId, text: state.typed });
    if (!answer) return;
    const { question } = answer;
    const { matches, places, inventory } = mapRequests(question, findBlockInView(state.camera));
    if (state.column) load("matchValues", { of: question, column: state.column, text: "" });
    load("mapMatches", matches);
    load("mapPlaces", places);
    load("mapInventory", inventory);
    load("totals", question);
  }

  async function open(): Promise<void> {
    await watch("page", app.open("/", closing));
    const { datasets } = await watch("datasets", app.call("datasets", {}, { signal: closing }));
    placesId = datasets.find(({ kind, name }) => kind === "places" && name === state.request.places)?.id;
    poll = setInterval(() => watch("datasets", app.send("datasets", {}, { signal: closing })).catch(() => 0), POLL_MS);
  }

  /** As `useAnswer`: one action is in flight, and only the newest waits. */
  async function list(): Promise<void> {
    while (answer?.request !== state.request) {
      const { request } = state;
      const { snapshot } = await watch("rank", app.rank(request, closing));
      answer = { request, question: { ...questionSchema.parse(request), snapshot } };
      render();
    }
  }

  return {
    async show(change) {
      state = { ...state, ...change };
      opening ??= open();
      await opening;
      render();
      listing ??= list().finally(() => {
        listing = undefined;
      });
      await listing;
      await Promise.all(SHOWN.map((name) => loading.get(name)?.done));
    },
    close() {
      clearInterval(poll);
      return Promise.allSettled([...loading.values()].map(({ done }) => done));
    },
  };
}
