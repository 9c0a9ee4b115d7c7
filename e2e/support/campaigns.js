// A site in the middle of April, with one game, for the tests of campaigns.
import { onTestFinished } from "vitest";
import { startMakara } from "./makara.js";

export const at = (day, time = "00:00") => `${day}T${time}:00+03:00`;
export const TERMS = {
  name: "Bahar",
  advertiser: "Kahve Durağı",
  startsAt: at("2027-04-01"),
  endsAt: at("2027-05-01"),
  slots: ["home"],
};
export const FORM = { ...TERMS, startsAt: "2027-04-01", endsAt: "2027-04-30" };

export async function start(env) {
  const makara = await startMakara({
    now: at("2027-04-10", "12:00"),
    env: { STARTER_GAMES: "0", COUNT_LIMIT: "0", ...env },
  });
  onTestFinished(() => makara.stop());
  const game = await makara.addGame({ title: "Oyun" });
  const data = async (method, path, body) => (await makara.admin(method, `/api/${path}`, body)).body.data;
  return {
    makara,
    data,
    addCampaign: (fields) => data("POST", "campaigns", { ...TERMS, ...fields }),
    see: (ad, slot = "home") => makara.call("POST", `/tally?ad=${ad._id}&slot=${slot}`),
    onHome: async () => /\/go\/(\w+)\?slot=home&/.exec((await makara.call("GET", "/")).text)?.[1],
    /** Loads the game page's data `count` times. The token bypasses the cache, so each has its own choice of ads. */
    gamePages: (count = 100) =>
      Promise.all(
        Array.from({ length: count }, async () => (await makara.admin("GET", `/tiles/${game._id}`)).body),
      ),
  };
}

export const countOf = (pages, place, ad) => pages.filter((page) => page[place].adId === ad._id).length;
