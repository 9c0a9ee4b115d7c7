import { createElement } from "react";
import { renderToString } from "react-dom/server";
import { MemoryRouter } from "react-router";
import { expect, test } from "vitest";
import { GameBrowser } from "./GameBrowser";

test("the grid's search, orders and 'more' stay on the page that it is on", () => {
  const listing = { tiles: [{ id: "a", title: "Bir", covers: [] }], total: 20, next: "1-1" };
  const grid = createElement(GameBrowser, {
    loaded: { term: "", sort: "newest", skipped: 0, listing },
    gridAds: [],
    chips: [],
  });
  const html = renderToString(createElement(MemoryRouter, { initialEntries: ["/baska/sayfa"] }, grid));
  expect(
    [...html.matchAll(/<(?:a|form) [^>]*(?:href|action)="([^"]*)/g)].map(([, address]) => address),
  ).toEqual([
    "/baska/sayfa#oyunlar",
    "/baska/sayfa",
    "/baska/sayfa#oyunlar",
    "/baska/sayfa?sort=played#oyunlar",
    "/baska/sayfa?sort=az#oyunlar",
    "/baska/sayfa?sort=rtp#oyunlar",
    "/game/a",
    "/baska/sayfa?after=1-1&amp;skipped=1#oyunlar",
  ]);
});
