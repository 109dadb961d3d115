import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { findNginx } from "../scripts/find-nginx.js";

/** Browsers take any name under `localhost` for loopback, but the app does not. */
const NAME = "boards.localhost";

/** The app must know its public address before nginx can be told where the app is. */
export async function choosePublicUrl() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return `https://${NAME}:${port}`;
}

/** Runs the manual's own configuration on loopback, with a certificate of its own making. */
export async function startNginx(publicUrl, appUrl) {
  const [program, { port }] = [findNginx(), new URL(publicUrl)];
  const folder = mkdtempSync(join(tmpdir(), "nearboard-nginx-"));
  const request = `req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=${NAME} -keyout boards.key -out boards.pem`;
  execFileSync("openssl", request.split(" "), { cwd: folder, stdio: "pipe" });
  const site = /```nginx\n([^`]+)```/
    .exec(readFileSync("docs/team.md", "utf8"))[1]
    .replace("127.0.0.1:3000", new URL(appUrl).host)
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replace("boards.example.com", NAME)
    .replaceAll("/etc/ssl", folder);
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`);
  const config = `daemon off; master_process off; pid pid; events {} http { access_log off; ${scratch.join(" ")} ${site} }`;
  writeFileSync(join(folder, "nginx.conf"), config);
  const nginx = spawn(program, ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], { stdio: "inherit" });
  const ended = once(nginx, "close");

  for (let isUp = false; !isUp; await setTimeout(50)) {
    if (nginx.exitCode !== null) throw new Error("nginx did not start.");
    const socket = connect(Number(port), "127.0.0.1");
    isUp = !!(await once(socket, "connect").catch(() => undefined));
    socket.destroy();
  }
  return async function stop() {
    nginx.kill();
    await ended;
    rmSync(folder, { recursive: true, force: true });
  };
}
