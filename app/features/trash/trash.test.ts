import fc from "fast-check";
import { beforeEach, expect, test } from "vitest";
import { migrate } from "~db/migrate";
import { openDatabase } from "~db/store";
import { AD } from "~/features/ads/ad";
import { createAd } from "~/features/ads/ads.server";
import { CAMPAIGN } from "~/features/ads/campaigns/campaign";
import { createCampaign } from "~/features/ads/campaigns/campaigns.server";
import { createCategory } from "~/features/games/categories/categories.server";
import { CATEGORY } from "~/features/games/categories/category";
import { GAME } from "~/features/games/game";
import { createGame } from "~/features/games/store.server";
import { COMMAND } from "~/features/history/history";
import { historyIdOf } from "~/features/items/item";
import { findItems } from "~/features/items/items.server";
import { PAGE } from "~/features/pages/page";
import { createPage } from "~/features/pages/store.server";
import { emptyTrash } from "./purge.server";
import { recoverItems } from "./recover.server";
import { deleteItems, idsInTrash } from "./trash.server";

let sqlite;

const OWNER = { via: "panel", admin: { id: "1", username: "ayşe", role: "owner" } };
const TYPES = { game: GAME, category: CATEGORY, page: PAGE, campaign: CAMPAIGN, ad: AD };
/** Two more pages fit in the footer. */
const PAGES_IN_FOOTER = 10;

async function openSite() {
  sqlite = openDatabase(":memory:");
  await migrate();
  for (let number = 0; number < PAGES_IN_FOOTER; number++)
    await createPage(COMMAND, { title: `Alt ${number}`, inFooter: true });
}
beforeEach(openSite);

/** `secret` goes into every text that a purge has to erase. */
async function add({ kind, name, address, secret }) {
  const oldAddresses = address ? [address] : [];
  const texts = { oldAddresses, article: secret, seoTitle: secret, seoDescription: secret };
  const picture = `/images/${secret}.webp`;
  if (kind === "category") return createCategory(COMMAND, { name, ...texts });
  const create = {
    game: () =>
      createGame(COMMAND, {
        title: name,
        coverUrl: picture,
        iframeUrl: `https://games.example/${secret}`,
        description: secret,
        nicknames: [secret],
        ...texts,
      }),
    page: () => createPage(COMMAND, { title: name, inFooter: true, ...texts }),
    ad: () => createAd(COMMAND, { name, href: "https://a.example", adType: "square", imageUrl: picture }),
    campaign: () =>
      createCampaign(COMMAND, {
        name,
        advertiser: name,
        startsAt: "2040-01-01T00:00:00Z",
        endsAt: "2040-02-01T00:00:00Z",
        slots: ["home"],
        sharePercent: 40,
      }),
  };
  return (await create[kind]())._id;
}

/** The model: whether an item may stand beside these. It is the same for adding and for coming back. */
function fits(item, live) {
  const sameKind = live.filter(({ kind }) => kind === item.kind);
  if (item.address && live.some(({ address }) => address === item.address)) return false;
  if (item.kind === "page" || item.kind === "campaign") return sameKind.length < 2;
  return item.kind === "ad" || !sameKind.some(({ name }) => name === item.name);
}

const addition = fc.record({
  kind: fc.constantFrom(...Object.keys(TYPES)),
  name: fc.constantFrom("Nar", "Ayva"),
  address: fc.constantFrom("", "", "/a", "/b"),
});
const step = fc.oneof(
  { weight: 6, arbitrary: fc.record({ add: addition }) },
  { weight: 4, arbitrary: fc.record({ delete: fc.nat() }) },
  { weight: 2, arbitrary: fc.record({ recover: fc.array(fc.nat(), { minLength: 1, maxLength: 6 }) }) },
  { weight: 1, arbitrary: fc.constant({ empty: true }) },
);

const everythingStored = () =>
  JSON.stringify(
    ["games", "game_articles", "categories", "pages", "ads"].map((table) =>
      sqlite.prepare(`select * from ${table}`).all(),
    ),
  );

test("whatever fits comes back, whatever doesn't stays, and a purge leaves no text", async () => {
  let refusals = 0;
  async function play(steps) {
    const items = [];
    const inState = (wanted) => items.filter(({ state }) => state === wanted);
    const trashIdOf = ({ kind, id }) => historyIdOf(TYPES[kind], id);
    for (const [index, step] of steps.entries()) {
      const live = inState("live");
      const trashed = inState("trashed");
      if (step.add) {
        const hasPage = step.add.kind !== "ad" && step.add.kind !== "campaign";
        const item = { ...step.add, address: hasPage ? step.add.address : "", secret: `gizli${index}x` };
        const id = await add(item).catch((error) => (error.kind ? undefined : Promise.reject(error)));
        expect(id !== undefined).toBe(fits(item, live));
        if (id) items.push({ ...item, id, state: "live" });
      } else if ("delete" in step && live.length > 0) {
        const item = live[step.delete % live.length];
        expect((await deleteItems(COMMAND, TYPES[item.kind], [item.id])).count).toBe(1);
        item.state = "trashed";
      } else if (step.recover && trashed.length > 0) {
        const chosen = [...new Set(step.recover.map((pick) => trashed[pick % trashed.length]))];
        const { recovered, refused } = await recoverItems(COMMAND, { ids: chosen.map(trashIdOf) });
        const left = await idsInTrash(COMMAND, "");
        const stayed = chosen.filter((item) => left.includes(trashIdOf(item)));
        expect([recovered.length, refused.length]).toEqual([chosen.length - stayed.length, stayed.length]);
        for (const item of chosen.filter((item) => !stayed.includes(item))) {
          expect(fits(item, inState("live"))).toBe(true);
          item.state = "live";
        }
        for (const item of stayed) expect(fits(item, inState("live"))).toBe(false);
        refusals += stayed.length;
      } else if (step.empty) {
        expect(await emptyTrash(OWNER, Date.now())).toBe(trashed.length);
        for (const item of trashed) item.state = "purged";
      }

      expect((await idsInTrash(COMMAND, "")).sort()).toEqual(inState("trashed").map(trashIdOf).sort());
      for (const { kind, id } of inState("live")) expect(await findItems(TYPES[kind], [id])).toHaveLength(1);
      const stored = everythingStored();
      for (const { secret, state } of items.filter(({ kind }) => kind !== "campaign"))
        expect(stored.includes(secret)).toBe(state !== "purged");
    }
  }
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 40, maxLength: 60 }), play).beforeEach(openSite),
    { seed: 3, numRuns: 25 },
  );
  expect(refusals).toBeGreaterThan(5);
});
