import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { OLD_HOME_PARAMS } from "~/lib/http/paths";
import { asShared, ROUTES_PARAM, SHARED_ROUTES } from "./shared-routes";

test.each([
  ["/?fbclid=1&utm_source=x", "/"],
  ["/?gclid=1&q=%C5%9Feker&_=2&sort=az", "/?q=%C5%9Feker&sort=az"],
  ["/game/a?sort=az&q=b", "/game/a?q=b"],
  ["/api/games?_=1&q=2&_routes=3", "/api/games"],
  ["/_root.data?fbclid=1&_routes=home", "/_root.data?_routes=home"],
  ["/game/a.data?fbclid=1", "/game/a.data"],
  ["/API/games/?_=1", "/API/games/"],
  ["//?%71=a", "//"],
  ["/go/a?slot=home", undefined],
  ["/api/ads/banner?x", undefined],
  ["/games?x", undefined],
  ["/admin/dashboard?q=a", undefined],
])("%s is asked of the router as %s", (address, url) => {
  expect(asShared(...address.split("?"))?.url).toBe(url);
});

test("nginx's cache tells apart every parameter that a shared route reads", () => {
  const site = readFileSync(new URL("../../deploy/nginx.conf", import.meta.url), "utf8");
  const named = /\[\?&\]\((.*?)\)/.exec(site)[1].split("|");
  expect(new Set(named)).toEqual(new Set([...SHARED_ROUTES.values(), ROUTES_PARAM, OLD_HOME_PARAMS].flat()));
});
