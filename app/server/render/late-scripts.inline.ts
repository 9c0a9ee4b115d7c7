// Starts the scripts that late-scripts.ts has held back, once the pictures at the top have been drawn.
import { recordArrival } from "~/features/portal/record-arrival";

const MAX_WAIT_MS = 2000;
/** A picture that has been decoded takes a busy phone this long to reach the screen. */
const DRAWING_MS = 200;
const INFO_PAGES_WAIT_MS = 5000;

const { dataset } = document.currentScript as HTMLScriptElement;
const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

async function topPicturesDrawn() {
  const pictures = [...document.querySelectorAll<HTMLImageElement>("img[fetchpriority=high]")].filter(
    (picture) => picture.offsetWidth,
  );
  await Promise.race([Promise.allSettled(pictures.map((picture) => picture.decode())), sleep(MAX_WAIT_MS)]);
  await document.body.animate(null, pictures.length && DRAWING_MS).finished;
}

function startScripts() {
  for (const link of document.querySelectorAll<HTMLLinkElement>("link[rel=later]"))
    link.rel = "modulepreload";
  // A copy of a script has the same hash, so the content security policy allows it.
  const { text } = document.querySelector("script[type=later]") as HTMLScriptElement;
  document.head.append(Object.assign(document.createElement("script"), { type: "module", text }));
}

/** The router reloads the page when a route's code fails to come, which offline ends on the browser's error page. */
function fetchAhead(modules = "") {
  if (!navigator.onLine) return;
  for (const module of modules.split(" ")) import(/* @vite-ignore */ module).catch(() => {});
}

recordArrival();
void topPicturesDrawn().then(() => {
  // An observer's first call comes after a paint.
  new IntersectionObserver((_, observer) => {
    observer.disconnect();
    startScripts();
    fetchAhead(dataset.main);
    // The page for advertisers waits for the first touch, or for a few seconds.
    const touched = new Promise((resolve) => addEventListener("pointerdown", resolve));
    void Promise.race([touched, sleep(INFO_PAGES_WAIT_MS)]).then(() => fetchAhead(dataset.info));
  }).observe(document.body);
});
