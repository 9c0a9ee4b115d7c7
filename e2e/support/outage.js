// What must hold while nothing can be stored, and afterwards, whatever the cause.
import assert from "node:assert/strict";
import { uploadPicture } from "./workload.js";

/** Gives a new server a game, an ad and a signed-in operator. The checks take it, or a later one on its data. */
export async function prepareForOutage(firstServer) {
  const game = await firstServer.addGame({ title: "Kesinti" });
  const ad = await firstServer.addAd({ name: "Kesintisiz Kahve" });
  const cookie = { Cookie: await firstServer.signIn() };
  const bearer = { Authorization: `Bearer ${await firstServer.getToken()}` };
  const edit = (makara) =>
    makara.call("PUT", `/api/games/${game._id}`, { description: String(Math.random()) }, bearer);
  const count = (makara) => makara.call("POST", `/tally?game=${game._id}`);
  const plays = async (makara) =>
    (await makara.call("GET", `/api/games/${game._id}`, undefined, bearer)).body.data.plays;
  let storedPlays = 0;
  const fullHealthOf = (makara) => makara.call("GET", "/healthz/full");

  async function visit(makara) {
    for (const path of ["/", `/game/${game._id}`, "/?q=kesinti"]) {
      const { status, text } = await makara.call("GET", path);
      assert.equal(status, 200, path);
      assert.ok(text.includes(game.title) && text.includes(ad.name), path);
    }
    const followed = await makara.call("GET", `/go/${ad._id}?slot=home&m=${Math.random()}`);
    assert.equal(followed.headers.get("Location"), ad.href);
  }

  return {
    /** `cause` matches the Turkish sentence that the operator should get. */
    async checkDuring(makara, cause) {
      const [edited, counted, health, fullHealth] = await Promise.all([
        edit(makara),
        count(makara),
        makara.call("GET", "/healthz"),
        fullHealthOf(makara),
        visit(makara),
      ]);
      assert.deepEqual(
        [edited.status, counted.status, health.status, fullHealth.status],
        [503, 503, 200, 503],
      );
      assert.equal(fullHealth.body.data.counting, "failing");
      assert.match(edited.body.error, cause);
      assert.match((await makara.call("GET", "/admin/dashboard", undefined, cookie)).text, cause);
      assert.match(makara.output.stderr, /could not store/);
      assert.doesNotMatch(makara.output.stderr, /unexpected error/);
    },

    async checkAfter(makara) {
      const answers = [await edit(makara), await count(makara), await uploadPicture(makara, bearer)];
      assert.deepEqual(
        answers.map(({ status }) => status),
        [200, 204, 201],
      );
      assert.equal(await plays(makara), ++storedPlays);
      assert.equal((await fullHealthOf(makara)).body.data.counting, "ok");
      await visit(makara);
      assert.equal((await makara.call("GET", "/admin/backup", undefined, cookie)).status, 200);
      assert.deepEqual(makara.sql("pragma integrity_check"), [{ integrity_check: "ok" }]);
    },
  };
}

/** After a start on a full disk, waits until the server has noticed the free room, and lets other processes read its database again. */
export const untilShared = (makara) => makara.sql("select 1 from games");
