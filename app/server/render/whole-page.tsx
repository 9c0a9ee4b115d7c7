// Workaround: `renderToString` takes 28% less processor time than a buffered `renderToPipeableStream`, but can't
// wait for the router's stream of loader data. So this writes the script that hands that data to the browser.
// Remove it when React Router can render a page to a string.
import assert from "node:assert/strict";
import { text } from "node:stream/consumers";
import type { ReadableStream } from "node:stream/web";
import { renderToString } from "react-dom/server";
import { ServerRouter, type EntryContext } from "react-router";
import { NonceContext } from "~/ui/InlineScript";

const CONTROLLER = "window.__reactRouterContext.streamController";

export async function renderWhole(
  url: string,
  { serverHandoffStream, ...context }: EntryContext,
  nonce: string,
) {
  const handoff = JSON.stringify(await text(serverHandoffStream as ReadableStream)).replaceAll(
    "<",
    "\\u003c",
  );
  const html = renderToString(
    <NonceContext value={nonce}>
      <ServerRouter context={context} url={url} nonce={nonce} />
    </NonceContext>,
  );
  assert(html.includes(`${CONTROLLER} = `), "React Router hands its data to the browser in another way");
  const script = `{ const stream = ${CONTROLLER}; stream.enqueue(${handoff}); stream.close(); }`;
  const end = html.lastIndexOf("</body>");
  return `<!DOCTYPE html>${html.slice(0, end)}<script nonce="${nonce}">${script}</script>${html.slice(end)}`;
}
