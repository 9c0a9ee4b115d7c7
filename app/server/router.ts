import { createRequestHandler, type RouterContextProvider, type ServerBuild } from "react-router";

export const isForPanelOrApi = (path = "") => /^\/?(admin|api)\b/i.test(path);

/** The router walks its whole table several times for a page, and three routes in four are of no use to visitors. */
function withoutPanelAndApi(build: ServerBuild): ServerBuild {
  const isLeftOut = (id?: string): boolean =>
    id !== undefined && (isForPanelOrApi(build.routes[id]?.path) || isLeftOut(build.routes[id]?.parentId));
  const keep = <Route>(routes: Record<string, Route>) =>
    Object.fromEntries(Object.entries(routes).filter(([id]) => !isLeftOut(id)));
  return {
    ...build,
    routes: keep(build.routes),
    assets: { ...build.assets, routes: keep(build.assets.routes) },
  };
}

/** In development the build is loaded anew for each request. */
export function createRouter(build: ServerBuild | (() => Promise<ServerBuild>)) {
  const forAll = createRequestHandler(build, import.meta.env.MODE);
  if (typeof build === "function") return forAll;
  const forVisitors = createRequestHandler(withoutPanelAndApi(build), import.meta.env.MODE);
  return (request: Request, context: RouterContextProvider) =>
    (isForPanelOrApi(decodeURI(new URL(request.url).pathname)) ? forAll : forVisitors)(request, context);
}
