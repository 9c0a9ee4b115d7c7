// Counts, edits and uploads without pause, and a record of which of them the server acknowledged.
import Sqlite from "better-sqlite3";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import sharp from "sharp";
import { picture } from "./stand-ins.js";

/** The workload comes from one visitor, far faster than a person. */
export const WORKLOAD_SETTINGS = { COUNT_LIMIT: "0" };
const KINDS = ["plays", "impressions", "edits", "uploads"];

export async function uploadPicture(makara, headers) {
  const body = new FormData();
  body.set("image", new File([await picture(120, 60).png().toBuffer()], "reklam.png"));
  return headers
    ? makara.call("POST", "/api/upload/ad", body, headers)
    : makara.admin("POST", "/api/upload/ad", body);
}

export async function createWorkload(firstServer) {
  const game = await firstServer.addGame({ title: "Yük", description: "0" });
  const ad = await firstServer.addAd();
  const headers = { Authorization: `Bearer ${await firstServer.getToken()}` };
  const zeros = () => Object.fromEntries(KINDS.map((kind) => [kind, 0]));
  const [sent, acknowledged] = [zeros(), zeros()];
  const pictures = [];
  let lastEdit = 0;

  function succeeded(answer) {
    if (answer.status >= 300) throw new Error(`${answer.status} ${answer.text}`);
    return answer;
  }

  const writes = {
    plays: (makara) => makara.call("POST", `/tally?game=${game._id}`).then(succeeded),
    impressions: (makara) => makara.call("GET", "/api/ads/banner").then(succeeded),
    async edits(makara) {
      const number = sent.edits;
      succeeded(await makara.call("PUT", `/api/games/${game._id}`, { description: String(number) }, headers));
      lastEdit = number;
    },
    async uploads(makara) {
      const { imageUrl } = succeeded(await uploadPicture(makara, headers)).body;
      pictures.push(imageUrl);
      succeeded(await makara.call("PUT", `/api/ads/${ad._id}`, { imageUrl }, headers));
    },
  };

  return {
    acknowledged,

    /** Goes on until `stop`, which fails on any answer but a success. `isKilled` allows lost connections. */
    start(makara) {
      let isStopped = false;
      const before = { ...acknowledged };
      const loops = [...KINDS, "plays", "plays"].map(async (kind) => {
        while (!isStopped) {
          sent[kind]++;
          await writes[kind](makara);
          acknowledged[kind]++;
        }
      });
      const ended = Promise.allSettled(loops);
      return {
        async untilEachKindIsDone() {
          while (KINDS.some((kind) => acknowledged[kind] === before[kind]))
            await Promise.race([sleep(5), ...loops]);
        },
        async stop({ isKilled = false } = {}) {
          isStopped = true;
          const failure = (await ended).find(
            ({ reason }) => reason && !(isKilled && reason instanceof TypeError),
          );
          if (failure) throw failure.reason;
        },
      };
    },

    /** What has been acknowledged so far, for `problemsIn`. */
    promised: () => ({ ...acknowledged, lastEdit, pictures: [...pictures] }),

    /** What is missing from, or at odds in, a database and its uploads folder. It changes neither. */
    async problemsIn(databasePath, uploadsFolder, promised = this.promised()) {
      const database = new Sqlite(databasePath, { readonly: true });
      const value = (query, ...values) => database.prepare(query).pluck().get(values);
      const plays = value("select plays from games where id = ?", game._id);
      const impressions = value("select impressions from ads where id = ?", ad._id);
      const adPicture = value("select image_url from ads where id = ?", ad._id);
      const fileOf = (address) => join(uploadsFolder, address.replace("/uploads/", ""));
      const isWhole = (address) =>
        sharp(fileOf(address))
          .stats()
          .then(Boolean, () => false);
      const checks = {
        "the integrity check": value("pragma integrity_check") === "ok",
        plays: plays >= promised.plays && plays <= sent.plays,
        "plays by day": plays === value("select total(plays) from game_days"),
        impressions: impressions >= promised.impressions && impressions <= sent.impressions,
        "impressions by day": impressions === value("select total(impressions) from ad_days"),
        edits: Number(value("select description from games where id = ?", game._id)) >= promised.lastEdit,
        uploads: promised.pictures.every((address) => existsSync(fileOf(address))),
        "the ad's picture": adPicture === ad.imageUrl ? promised.uploads === 0 : await isWhole(adPicture),
      };
      database.close();
      return Object.keys(checks).filter((name) => !checks[name]);
    },
  };
}
