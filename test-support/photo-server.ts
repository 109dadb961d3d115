import { once } from "node:events";
import { createServer } from "node:http";
import sharp from "sharp";

/** A synthetic picture of one colour. */
export const paint = (width, height) => sharp({ create: { width, height, channels: 3, background: "teal" } });

/** A server on loopback, which notes its requests. Each path gives its bytes, or is answered by its function. */
export async function startPhotoServer(paths, host = "127.0.0.1") {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request);
    const answer = paths[decodeURI(request.url.split("?")[0])];
    if (typeof answer === "function") answer(response, request);
    else response.writeHead(answer ? 200 : 404, { "content-type": "image/jpeg" }).end(answer);
  });
  await once(server.listen(0, host), "listening");
  const { port } = server.address();
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://${host}:${port}`, port, requests, close };
}
