import { createRequestHandler, type RouterContextProvider, type ServerBuild } from "react-router";
import { forVisitors, isForPanelOrApi, visitorsManifestAt } from "./visitor-routes";

/** The router walks its whole table several times for a page, and a browser downloads it. */
const withoutPanelAndApi = ({ routes, assets, ...build }: ServerBuild): ServerBuild => ({
  ...build,
  routes: forVisitors(routes),
  assets: { ...assets, routes: forVisitors(assets.routes), url: visitorsManifestAt(assets.url) },
});

/** In development the build is loaded anew for each request. */
export function createRouter(build: ServerBuild | (() => Promise<ServerBuild>)) {
  const forAll = createRequestHandler(build, import.meta.env.MODE);
  if (typeof build === "function") return forAll;
  const forSite = createRequestHandler(withoutPanelAndApi(build), import.meta.env.MODE);
  return (request: Request, context: RouterContextProvider) =>
    (isForPanelOrApi(decodeURI(new URL(request.url).pathname)) ? forAll : forSite)(request, context);
}
