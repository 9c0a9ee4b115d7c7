// One visitor who keeps browsing, searching and playing, and tells how long the answers took. Runs as a thread.
import { setTimeout as sleep } from "node:timers/promises";
import { parentPort, workerData } from "node:worker_threads";

const { url, gameId } = workerData;
const STEPS = [
  "GET /",
  "GET /tiles?q=bon",
  "GET /tiles?sort=az",
  "GET /tiles?sort=played",
  `GET /game/${gameId}`,
  `POST /tally?game=${gameId}`,
];

let isStopped;
let step = 0;

async function browse() {
  const waits = [];
  let failures = 0;
  do {
    const [method, path] = STEPS[step++ % STEPS.length].split(" ");
    const start = performance.now();
    const response = await fetch(url + path, { method }).catch(() => undefined);
    await response?.arrayBuffer();
    waits.push(Math.round(performance.now() - start));
    if (!response?.ok) failures++;
    if (!isStopped) await sleep(20);
  } while (!isStopped);
  waits.sort((a, b) => a - b);
  parentPort.postMessage({ medianMs: waits[waits.length >> 1], longestMs: waits.at(-1), failures });
}

parentPort.on("message", (order) => {
  isStopped = order === "stop";
  if (!isStopped) browse();
});
