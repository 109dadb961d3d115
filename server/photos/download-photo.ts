import fetch, { FetchError, isRedirect } from "node-fetch";
import { RequestFilteringHttpAgent, RequestFilteringHttpsAgent } from "request-filtering-agent";
import { isRefusal, Refusal } from "@/lib/refusal";
import { readConfig } from "../config";

const MAX_REDIRECTS = 4;
const MAX_MB = 20;
const TIME_LIMIT_MS = 15_000;
const HEADERS = { accept: "image/jpeg,image/png,image/webp,image/gif,image/avif", "user-agent": "Nearboard" };

/** The same for a private address, an unknown name and a closed port, which would otherwise map the inner network. */
const UNREACHABLE = "Its server cannot be reached at a public address.";

/** The bytes at a public address. The time limit covers every redirect and the whole body. */
export async function downloadPhoto(address: string, timeLimitMs = TIME_LIMIT_MS): Promise<Buffer> {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), timeLimitMs);
  try {
    return await followRedirects(new URL(address), controller.signal);
  } catch (error) {
    if (isRefusal(error)) throw error;
    if (controller.signal.aborted) throw new Refusal("Its server took too long.", "not-found");
    const isTooLarge = error instanceof FetchError && error.type === "max-size";
    throw new Refusal(isTooLarge ? `It is larger than ${MAX_MB} MB.` : UNREACHABLE, "not-found");
  } finally {
    clearTimeout(timer);
    // Closes the connections whose bodies were not read.
    controller.abort();
  }
}

async function followRedirects(first: URL, signal: AbortSignal): Promise<Buffer> {
  let url = first;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    if (url.protocol !== "http:" && url.protocol !== "https:") throw new Refusal(UNREACHABLE, "not-found");
    url.username = "";
    url.password = "";
    const options = { agent: createAgent(url), headers: HEADERS, size: MAX_MB * 2 ** 20, signal };
    const response = await fetch(url.href, { ...options, redirect: "manual" });
    // An abort is emitted on the body, and would end the process if nothing were reading that.
    response.body?.on("error", () => undefined);
    if (response.ok) return Buffer.from(await response.arrayBuffer());
    const location = response.headers.get("location");
    if (!isRedirect(response.status) || !location) throw new Refusal(describeStatus(response.status), "not-found");
    url = new URL(location, url);
  }
  throw new Refusal("Its address redirects too often.", "not-found");
}

/** Judges the very addresses that it connects to, and refuses a name if any is private. It uses no proxy. */
function createAgent({ protocol }: URL): RequestFilteringHttpAgent | RequestFilteringHttpsAgent {
  const options = { allowIPAddressList: readConfig().privatePhotoAddresses };
  return protocol === "https:" ? new RequestFilteringHttpsAgent(options) : new RequestFilteringHttpAgent(options);
}

function describeStatus(status: number): string {
  if (status === 401 || status === 403) return "Its server does not share it without a sign-in.";
  return status === 404 || status === 410 ? "Its server has no such file." : "Its server answered with an error.";
}
