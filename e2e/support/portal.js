export const searchBox = (page) => page.getByPlaceholder("Oyun ara...");

export const gridTiles = (page) =>
  page.getByRole("region", { name: "Oyunlar", exact: true }).locator('a[href^="/game/"]');

export const gridTitles = (page) => gridTiles(page).allTextContents();

/** Returns their titles as the grid lists them, newest first. */
export async function addNumberedGames(makara, standIns, count) {
  const titles = Array.from({ length: count }, (_, index) => `Oyun ${index + 1}`);
  for (const title of titles) await makara.addGame(standIns.game(title));
  return titles.toReversed();
}

/** Holds requests back (the scripts, unless told), as a slow connection does. Returns the function that lets them through. */
export async function holdBack(page, pattern = "**/assets/*.js") {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(pattern, (route) => released.then(() => route.continue()));
  return release;
}
