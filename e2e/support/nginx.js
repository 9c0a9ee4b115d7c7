// Starts the machine's nginx from the shipped site file, with only its name, ports and paths changed.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { findProgram } from "../../scripts/system-tools.js";
import { newFolder } from "./makara.js";
import { freePorts } from "./ports.js";

const SITE = join(import.meta.dirname, "../../deploy/nginx.conf");

function makeCertificate(folder) {
  const args = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=localhost
    -addext subjectAltName=IP:127.0.0.1,DNS:www.localhost -keyout privkey.pem -out fullchain.pem`;
  execFileSync("openssl", args.split(/\s+/), { cwd: folder, stdio: "pipe" });
  return readFileSync(join(folder, "fullchain.pem"));
}

/**
 * Puts nginx in front of the server at `upstreamUrl`, which should run with TRUST_PROXY=1.
 * For comparison, the same nginx sends the files in `filesFolder` at `filesUrl`. `tls: false` makes both plain HTTP.
 */
export async function startNginx(upstreamUrl, { tls = true, workers = 1 } = {}) {
  const folder = newFolder();
  const cacheFolder = existsSync("/dev/shm") ? join("/dev/shm", folder.split("/").pop()) : `${folder}/cache`;
  const filesFolder = join(folder, "files");
  mkdirSync(filesFolder);
  const certificate = makeCertificate(folder);
  const [httpPort, port, filesPort, innerPort] = await freePorts(4);
  const listen = (number) => `listen 127.0.0.1:${number}${tls ? " ssl http2" : ""}`;

  const site = readFileSync(SITE, "utf8")
    .replace(/listen \[::\].*/g, "")
    .replace("listen 80", `listen 127.0.0.1:${httpPort}`)
    .replaceAll("listen 443 ssl http2", listen(port))
    .replaceAll("127.0.0.1:3080", `127.0.0.1:${innerPort}`)
    .replace("127.0.0.1:3000", new URL(upstreamUrl).host)
    .replace("/dev/shm/makara-cache", cacheFolder)
    .replaceAll("/var/www/html", filesFolder)
    .replaceAll("/etc/letsencrypt/live/example.com", folder)
    .replaceAll("/var/log/nginx", folder)
    .replace("https://example.com", `https://127.0.0.1:${port}`)
    .replaceAll("example.com", "127.0.0.1");
  const tempPaths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind) => `${kind}_temp_path ${folder}/${kind};`,
  );
  // The http block starts as Debian's nginx.conf does.
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; pid ${folder}/nginx.pid; worker_processes ${workers};
    ${process.getuid() === 0 ? "user root;" : ""}
    events { worker_connections 768; }
    http {
      sendfile on; tcp_nopush on; gzip on; access_log ${folder}/access.log;
      ${tempPaths.join(" ")}
      ${site}
      server {
        ${listen(filesPort)}; root ${filesFolder}; access_log off; gzip off;
        ssl_certificate ${folder}/fullchain.pem; ssl_certificate_key ${folder}/privkey.pem;
      }
    }`,
  );

  const errorLog = join(folder, "error.log");
  const child = spawn(findProgram("nginx"), ["-e", errorLog, "-c", join(folder, "nginx.conf")], {
    stdio: "ignore",
  });
  const ended = once(child, "close");
  // It writes its pid once it listens.
  while (!existsSync(join(folder, "nginx.pid"))) {
    if (child.exitCode !== null) throw new Error(`nginx ended: ${readFileSync(errorLog, "utf8")}`);
    await sleep(20);
  }

  const urlOf = (number) => `${tls ? "https" : "http"}://127.0.0.1:${number}`;
  return {
    url: urlOf(port),
    httpUrl: `http://127.0.0.1:${httpPort}`,
    filesUrl: urlOf(filesPort),
    filesFolder,
    certificate,
    logs: () => readFileSync(join(folder, "access.log"), "utf8") + readFileSync(errorLog, "utf8"),
    async stop() {
      child.kill();
      await ended;
      for (const path of [folder, cacheFolder]) rmSync(path, { recursive: true, force: true });
    },
  };
}
