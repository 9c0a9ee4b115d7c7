// Restoring through the panel, and reading what a restore has left.
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { BACKUPS } from "./bucket.js";
import { runMakara } from "./makara.js";

export const backupsIn = ({ folder }, start = "") =>
  readdirSync(join(folder, "db/backups"))
    .filter((name) => name.startsWith(start))
    .sort();

/** Makes a backup among the server's own, and returns its bytes. */
export async function backUp(makara, name) {
  mkdirSync(join(makara.folder, "db/backups"), { recursive: true });
  await runMakara(["backup", `db/backups/${name}`], makara);
  return readFileSync(join(makara.folder, "db/backups", name));
}

/** `name` is what the server calls the file, if it has taken it. */
export async function uploadBackup(panel, bytes) {
  const answer = await panel.post(`${BACKUPS}/upload`, { file: new File([bytes], "yedek.tar.gz") });
  return {
    ...answer,
    name: answer.location && URL.parse(answer.location, "http://a").searchParams.get("name"),
  };
}

/** Sends a call of the API except for its last byte. The returned function sends that, and gives the answer. */
export async function beginCall(makara, method, path, fields) {
  const body = Buffer.from(JSON.stringify(fields));
  const headers = {
    Authorization: `Bearer ${await makara.getToken()}`,
    "Content-Type": "application/json",
    "Content-Length": body.length,
  };
  const call = request(makara.url + path, { method, headers, agent: false });
  const answered = new Promise((resolve, reject) => call.on("response", resolve).on("error", reject));
  await new Promise((resolve) => call.write(body.subarray(0, -1), resolve));
  return async () => {
    call.end(body.subarray(-1));
    const response = await answered;
    return { status: response.statusCode, text: await text(response) };
  };
}
