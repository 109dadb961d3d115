import { LRUCache } from "lru-cache";
import PQueue from "p-queue";
import { readPhotoAddresses } from "@/lib/photo-addresses";
import { isRefusal, type Outcome, Refusal, refusalToFailure, unwrap } from "@/lib/refusal";
import { processWide } from "../process-wide";
import { shareWork } from "../share-work";
import { downloadPhoto } from "./download-photo";
import { shrinkPhoto } from "./shrink-photo";

const CACHE_BYTES = 64 * 2 ** 20;
const PHOTO_MS = 86_400_000;
const FAILURE_MS = 60_000;
const MAX_WAITING = 200;
const MAX_TRIED = 3;

const { cache, downloads, decoding } = processWide("photos", () => ({
  cache: new LRUCache<string, Outcome<Buffer>>({
    maxSize: CACHE_BYTES,
    sizeCalculation: (outcome, address) => 500 + address.length + ("value" in outcome ? outcome.value.length : 0),
  }),
  downloads: new PQueue({ concurrency: 6 }),
  decoding: new PQueue({ concurrency: 1 }),
}));

/** A JPEG from the first address in a stored photo cell that gives one. Otherwise the first's failure is thrown. */
export async function fetchPhoto(cell: string, signal?: AbortSignal): Promise<Buffer> {
  let first: Outcome<Buffer> | undefined;
  for (const address of readPhotoAddresses(cell).slice(0, MAX_TRIED)) {
    const outcome =
      cache.get(address) ?? (await shareWork(`photo ${address}`, signal, (shared) => waitForTurn(address, shared)));
    if ("value" in outcome) return outcome.value;
    first ??= outcome;
  }
  return unwrap(first ?? { failure: { message: "Its grid gives no web address for a photo.", code: "not-found" } });
}

function waitForTurn(address: string, signal: AbortSignal): Promise<Outcome<Buffer>> {
  if (downloads.size >= MAX_WAITING) throw new Refusal("Nearboard is busy with other photos.", "busy");
  // One that has begun keeps its turn to the end, even if its callers leave, so that the bound holds.
  return downloads.add(async () => {
    signal.throwIfAborted();
    return cache.get(address) ?? loadIntoCache(address);
  });
}

async function loadIntoCache(address: string): Promise<Outcome<Buffer>> {
  let outcome: Outcome<Buffer>;
  try {
    const bytes = await downloadPhoto(address);
    outcome = { value: await decoding.add(() => shrinkPhoto(bytes)) };
  } catch (error) {
    if (!isRefusal(error)) throw error;
    outcome = { failure: refusalToFailure(error) };
  }
  cache.set(address, outcome, { ttl: "value" in outcome ? PHOTO_MS : FAILURE_MS });
  return outcome;
}
