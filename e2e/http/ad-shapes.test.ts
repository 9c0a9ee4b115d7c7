import { afterAll, beforeAll, expect, test } from "vitest";
import { startMakara } from "../support/makara.js";
import { openDashboard } from "../support/panel.js";
import { picture, startStandIns } from "../support/stand-ins.js";

let makara, dashboard, standIns;
beforeAll(async () => {
  makara = await startMakara({ env: { STARTER_GAMES: "0" } });
  dashboard = await openDashboard(makara);
  standIns = await startStandIns();
});
afterAll(() => Promise.all([makara.stop(), standIns.stop()]));

const BANNER = { adType: "horizontal" };
const GRID = { adType: "square" };
const SPLASH = { adType: "square", isSplash: "on" };

const send = (fields) => dashboard.post("/campaigns/new", { name: "Kahve", href: standIns.url, ...fields });
const noticeAfter = async (fields) => (await dashboard.follow(await send(fields))).words;

test.each([
  [1080, 1920, BANNER, "Türünü 'Kare' yapıp splash olarak işaretleyin"],
  [300, 250, BANNER, "Türünü 'Kare' yapın"],
  [728, 90, SPLASH, "Türünü 'Yatay' yapın"],
  [320, 480, GRID, "Yalnızca splash olarak gösterin"],
  [320, 480, { ...SPLASH, isInGrid: "on" }, "Yalnızca splash olarak gösterin"],
  [320, 50, BANNER, undefined],
  [300, 250, GRID, undefined],
  [320, 480, SPLASH, undefined],
])(
  "%i×%i as %j is saved with the advice %s, from a file or an address",
  async (width, height, type, advice) => {
    const image = new File([await picture(width, height).png().toBuffer()], "a.png");
    for (const source of [{ image }, { imageUrl: `${standIns.url}/${width}x${height}.webp` }]) {
      const words = await noticeAfter({ ...type, ...source });
      expect(words).toContain("Reklam eklendi");
      if (advice) expect(words).toContain(advice);
      else expect(words).not.toContain("küçük kalır");
    }
  },
);

test("a picture that can't be measured is saved all the same", async () => {
  for (const imageUrl of [`${standIns.url}/landing`, `${standIns.url}/yok`, "/uploads/yok.webp"])
    expect(await noticeAfter({ ...BANNER, imageUrl })).toContain("Reklam eklendi");
  expect(makara.output.stderr).not.toContain(`"level":"error"`);
});

test("without scripts, 'Önizle' warns too, and gives an upright splash its shape", async () => {
  const form = { imageUrl: `${standIns.url}/320x640.webp`, intent: "preview" };
  expect((await send({ ...BANNER, ...form })).words).toContain("Resim dikey olduğu için");
  expect((await send({ ...SPLASH, ...form })).text).toContain("--shape:0.5");
});
