export const isForPanelOrApi = (path = "") => /^\/?(admin|api)\b/i.test(path);

/** Three routes in four are of no use to visitors. */
export function forVisitors<Routes extends Record<string, { path?: string; parentId?: string } | undefined>>(
  routes: Routes,
) {
  const isLeftOut = (id?: string): boolean =>
    id !== undefined && (isForPanelOrApi(routes[id]?.path) || isLeftOut(routes[id]?.parentId));
  return Object.fromEntries(Object.entries(routes).filter(([id]) => !isLeftOut(id))) as Routes;
}

/** The build writes the browser's table of routes a second time, with only those. */
export const visitorsManifestAt = (url: string) => url.replace(/\.js$/, "-site.js");
