// Workaround: the router tries its routes one by one, twice for each request, and most of them are the panel's.
// With a table for each area, an API call takes half the processor time, and a page a fifth less.
// Remove it when the router's matching no longer grows with its table.
import assert from "node:assert/strict";
import { createRequestHandler, type RouterContextProvider, type ServerBuild } from "react-router";

export function areaOf(path: string) {
  if (/^\/?api(\/|\.data|$)/i.test(path)) return "api";
  return /^\/?admin(\/|\.data|$)/i.test(path) ? "panel" : "site";
}

/** A handler for the routes of one area, and the layouts around them. */
function handlerOf(area: ReturnType<typeof areaOf>, build: ServerBuild) {
  const lineTo = (id?: string): NonNullable<ServerBuild["routes"][string]>[] => {
    const route = id && build.routes[id];
    return route ? [...lineTo(route.parentId), route] : [];
  };
  const ids = Object.values(build.routes)
    .flatMap((route) => (route?.path || route?.index ? [lineTo(route.id)] : []))
    .filter((line) => areaOf(line.find(({ path }) => path)?.path ?? "") === area)
    .flatMap((line) => line.map(({ id }) => id));
  assert(ids.includes("root"), `The build lists the routes of the ${area} in another way`);
  const only = <Route>(routes: Record<string, Route>) =>
    Object.fromEntries(ids.map((id) => [id, routes[id]]));
  const assets = { ...build.assets, routes: only(build.assets.routes) };
  return createRequestHandler({ ...build, routes: only(build.routes), assets }, import.meta.env.MODE);
}

/** In development the build is loaded anew for each request. */
export function createRouter(build: ServerBuild | (() => Promise<ServerBuild>)) {
  if (typeof build === "function") return createRequestHandler(build, import.meta.env.MODE);
  const handlers = {
    site: handlerOf("site", build),
    panel: handlerOf("panel", build),
    api: handlerOf("api", build),
  };
  return (request: Request, context: RouterContextProvider) =>
    handlers[areaOf(decodeURI(new URL(request.url).pathname))](request, context);
}
