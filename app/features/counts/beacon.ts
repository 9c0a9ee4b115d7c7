import { BEACON_PATH } from "./count";

/** Sends a count without touching the router, so that it neither reloads the page's data nor can break it. */
export function sendCount(event: Record<string, string>) {
  fetch(`${BEACON_PATH}?${new URLSearchParams(event)}`, { method: "POST", keepalive: true })
    .then((response) => response.ok || Promise.reject(new Error()))
    .catch(() => console.warn("Görüntülenme kaydedilemedi"));
}
