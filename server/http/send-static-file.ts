import { type IncomingMessage, type ServerResponse, STATUS_CODES } from "node:http";
import { extname } from "node:path";
import { contentType } from "mime-types";
import Negotiator from "negotiator";
import send from "send";
import { packagePath } from "../folders";

const BASEMAP = { prefix: "/basemap/", folder: "public/basemap", caching: "public, max-age=3600" };
/** These names change with their content. */
const BUILT = { prefix: "/_next/static/", folder: ".next/static", caching: "public, max-age=31536000, immutable" };

const SUFFIXES: Record<string, string> = { br: ".br", gzip: ".gz" };

function bestEncoding(request: IncomingMessage): string {
  // The published types lack `preferred`, without which a browser's "gzip, br" would get gzip.
  const negotiator: { encoding(offered: string[], options: { preferred: string[] }): string | undefined } =
    new Negotiator(request);
  const offered = [...Object.keys(SUFFIXES), "identity"];
  return negotiator.encoding(offered, { preferred: offered }) ?? "identity";
}

/** Answers a request for a static file, with the best copy that the build compressed. False for any other request. */
export function sendStaticFile(request: IncomingMessage, response: ServerResponse, isDev: boolean): boolean {
  const [path = ""] = (request.url ?? "").split("?");
  const mount = (isDev ? [BASEMAP] : [BASEMAP, BUILT]).find(({ prefix }) => path.startsWith(prefix));
  if (!mount || !["GET", "HEAD"].includes(request.method ?? "")) return false;

  const name = path.slice(mount.prefix.length);
  const options = { root: packagePath(mount.folder), index: false, acceptRanges: false };
  const encoding = bestEncoding(request);

  const refuse = (status: number): void => {
    if (response.headersSent) return void response.destroy();
    for (const header of ["content-encoding", "content-length", "cache-control"]) response.removeHeader(header);
    response.writeHead(status, { "content-type": "text/plain" }).end(STATUS_CODES[status]);
  };
  const sendCopy = (suffix: string): void =>
    void send(request, name + suffix, options)
      .on("headers", () => {
        response.setHeader("content-type", contentType(extname(name)) || "application/octet-stream");
        response.setHeader("cache-control", mount.caching).setHeader("vary", "Accept-Encoding");
        if (suffix) response.setHeader("content-encoding", encoding);
      })
      .on("directory", () => refuse(404))
      // A small file, or a font, has no compressed copy.
      .on("error", ({ status }: { status: number }) => (suffix && status === 404 ? sendCopy("") : refuse(status)))
      .pipe(response);
  sendCopy(SUFFIXES[encoding] ?? "");
  return true;
}
