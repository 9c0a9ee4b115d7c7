// What an operator sets up in the panel: the AI service, the brand, and the launch list.
import { gunzipSync } from "node:zlib";
import sharp from "sharp";
import { expect, onTestFinished, test } from "vitest";
import { connectBucket, startBucket } from "../support/bucket.js";
import { ADMIN, startMakara } from "../support/makara.js";
import { addAccount, EDITOR, formOf, openDashboard, wordsOf } from "../support/panel.js";
import { AI_KEY, AI_TEXT, picture, startStandIns } from "../support/stand-ins.js";

const AI = "/admin/settings/ai";

async function start(envOf = () => ({})) {
  const standIns = await startStandIns();
  const makara = await startMakara({ env: { STARTER_GAMES: "0", ...envOf(standIns) } });
  onTestFinished(() => makara.stop().then(standIns.stop));
  const download = async (path, headers) =>
    Buffer.from(await (await fetch(makara.url + path, { headers })).arrayBuffer());
  return { makara, standIns, panel: await openDashboard(makara), download };
}

test("the AI service is tried and set in the panel, and its key is never given back", async () => {
  const { makara, standIns, panel, download } = await start();
  const service = { aiAddress: `${standIns.url}/v1/chat/completions`, aiModel: "küçük-1" };
  const describe = () => makara.admin("POST", "/api/games/gpt-description", { gameName: "Nar" });
  const seen = [];
  const post = async (fields) => seen[seen.push(await panel.post(AI, { ...service, ...fields })) - 1];

  expect((await post({})).words).toContain("API Anahtarı gerekli");
  standIns.ai.replies.push("wrongKey");
  expect((await post({ intent: "try", apiKey: AI_KEY })).words).toContain(
    "kabul etmedi. 'API Anahtarı' ayarını",
  );
  expect((await post({ intent: "try", apiKey: AI_KEY })).words).toContain(
    `Servis çalışıyor. Yazdığı örnek: ${AI_TEXT}`,
  );
  expect((await describe()).status).toBe(503);

  expect((await post({ apiKey: ` ${AI_KEY} ` })).status).toBe(303);
  expect((await post({ aiModel: "küçük-2" })).status).toBe(303);
  expect((await describe()).body.description).toBe(AI_TEXT);
  expect([standIns.ai.requests.at(-1).model, standIns.ai.keys.at(-1)]).toEqual([
    "küçük-2",
    `Bearer ${AI_KEY}`,
  ]);

  for (const intent of ["try", ""])
    expect((await post({ intent, aiAddress: `${standIns.url}/v2` })).words).toContain(
      "anahtarı yeniden yazın",
    );
  expect(standIns.paths).not.toContain("/v2/chat/completions");

  const resent = formOf({
    ...service,
    kept: "aiAddress aiModel secretFields dropped",
    secretFields: "apiKey",
    apiKey: AI_KEY,
  });
  const login = `/admin/login?resent&next=${AI}`;
  const back = await makara.call("POST", login, resent, { Cookie: await makara.signIn() });
  seen.push(await makara.call("POST", login, resent), await panel.get(back.headers.get("Location")));
  // A key that was typed and couldn't be brought back is asked for again, not taken for the stored one.
  expect(seen.at(-1).text).toContain('name="dropped" value="apiKey"');
  expect((await post({ intent: "try", secretFields: "apiKey", apiKey: "sk-yeni" })).text).toContain(
    'name="dropped" value="apiKey"',
  );
  expect((await post({ secretFields: "apiKey", dropped: "apiKey" })).words).toContain(
    "Kaydedilemedi: Yazdığınız anahtar",
  );
  for (const path of [AI, `${AI}.data`, "/admin/settings", "/admin/history"])
    seen.push(await panel.get(path));
  expect(seen.at(-1).words).toMatch(/API Anahtarı \(boş\)\s+→\s+yeni anahtar/);
  const backup = gunzipSync(await download("/admin/backup", { Cookie: await makara.signIn() })).toString();
  expect(backup).toContain("küçük-2");
  for (const text of [backup, makara.output.stderr, ...seen.map(({ text }) => text)])
    expect(text.includes(AI_KEY)).toBe(false);

  await post({ intent: "remove" });
  expect((await describe()).status).toBe(503);
});

test("the AI page says 'Açık' only of settings that worked when they were last used", async () => {
  const { makara, standIns, panel } = await start();
  const service = { aiAddress: `${standIns.url}/v1`, aiModel: "küçük" };
  const standing = async () =>
    /Kapalı\.|Bir anahtar kayıtlı|Açık;|son denemede çalışmadı/.exec((await panel.get(AI)).words)[0];
  const describe = () => makara.admin("POST", "/api/games/gpt-description", { gameName: "Nar" });
  expect(await standing()).toBe("Kapalı.");
  await panel.post(AI, { ...service, apiKey: AI_KEY });
  expect(await standing()).toBe("Bir anahtar kayıtlı");
  await describe();
  expect(await standing()).toBe("Açık;");

  standIns.ai.replies.push("wrongKey", "wrongKey");
  await panel.post(AI, { ...service, intent: "try", apiKey: "sk-yanlis" });
  expect(await standing()).toBe("Açık;");
  await describe();
  expect(await standing()).toBe("son denemede çalışmadı");
  await describe();
  await panel.post(AI, { ...service, apiKey: "sk-yanlis" });
  expect(await standing()).toBe("son denemede çalışmadı");
});

test("the environment wins, the page says so, and its key goes to no other address", async () => {
  const { makara, standIns, panel } = await start(({ aiSettings }) => aiSettings);
  expect((await panel.get(AI)).words).toMatch(/Sunucudaki ayar geçerli.*OPENAI_API_KEY.*OPENAI_BASE_URL/);
  await panel.post(AI, { aiAddress: `${standIns.url}/v2`, aiModel: "küçük", apiKey: "sk-baska" });
  await makara.admin("POST", "/api/games/gpt-description", { gameName: "Nar" });
  expect([standIns.paths, standIns.ai.keys, standIns.ai.requests[0].model]).toEqual([
    ["/v1/chat/completions"],
    [`Bearer ${AI_KEY}`],
    "küçük",
  ]);
  for (const table of ["site_settings", "services", "service_keys"])
    expect(JSON.stringify(makara.sql(`select * from ${table}`))).not.toContain("sk-");
});

test("the icons and the shared picture follow the logo, and then the square icon", async () => {
  const { makara, panel, download } = await start();
  const file = async (...shape) =>
    new File(
      [
        await picture(...shape)
          .png()
          .toBuffer(),
      ],
      "a.png",
    );
  async function icons() {
    const [{ text }, manifest] = [
      await makara.call("GET", "/"),
      await makara.call("GET", "/manifest.webmanifest"),
    ];
    const inHead = [
      /og:image" content="http:\/\/[^/]+([^"]+)/,
      /rel="icon" href="([^"]+)/,
      /touch-icon" href="([^"]+)/,
    ];
    return [...inHead.map((pattern) => pattern.exec(text)[1]), manifest.body.icons[0].src];
  }
  async function looks() {
    const pictures = await Promise.all((await icons()).map(async (path) => sharp(await download(path))));
    const raws = await Promise.all(
      pictures.map((one) => one.removeAlpha().raw().toBuffer({ resolveWithObject: true })),
    );
    return raws.map(({ data, info: { width, height } }) => {
      const [red, , blue] = data.subarray(3 * (width * (height / 2) + Math.floor(width * 0.45)));
      return `${width}×${height} ${red > blue ? "red" : "blue"}`;
    });
  }
  const sizes = ["1200×630", "96×96", "180×180", "192×192"];
  const makaras = ["/card.png", "/favicon.svg", "/apple-touch-icon.png", "/icon-192.png"];
  expect(await icons()).toEqual(makaras);

  await panel.save("/admin/settings", {
    name: "Nar",
    wideWindows: "gate",
    image: await file(480, 128, "", "#c00"),
  });
  expect(await looks()).toEqual(sizes.map((size) => `${size} red`));
  const ofLogo = await icons();
  await panel.post("/admin/settings/brand", {
    accentColor: "#E11D48",
    image: await file(300, 300, "", "#00c"),
  });
  expect(await looks()).toEqual(sizes.map((size) => `${size} blue`));
  expect(await icons()).not.toContain(ofLogo[0]);
  expect((await makara.call("GET", "/admin/login")).text).toMatch(/href="\/simge\/96-.*--brand-on-light:#/);

  for (const fields of [{ accentColor: "red}</style>" }, { iconUrl: "/uploads/a)b.webp" }])
    expect((await panel.post("/admin/settings/brand", fields)).status).toBe(400);
  await panel.post("/admin/settings/brand", { accentColor: "#e11d48", removeColor: "#e11d48" });
  expect(await icons()).toEqual(ofLogo);
  expect((await makara.call("GET", "/")).text).not.toContain("--brand");
});

test("the launch list ticks itself off, and goes when it is done", async () => {
  const { makara, standIns } = await start(() => ({
    PUBLIC_URL: "https://nar.example",
    TRUST_PROXY: "1",
    ALLOW_PRIVATE_ADDRESSES: "0",
  }));
  let panel = await openDashboard(makara);
  const done = async () => /Açılış Listesi \((\d)\/10/.exec((await panel.get()).words)?.[1];
  expect([await done(), (await panel.get()).words]).toEqual(["0", expect.stringContaining("TRUST_PROXY=0")]);
  await addAccount(makara);
  expect((await (await openDashboard(makara, EDITOR)).get()).words).not.toContain("Açılış Listesi");

  await panel.save("/admin/settings", { name: "Nar", contactText: "Yazın", wideWindows: "gate" });
  await panel.post("/launch", { milestone: "permissionGiven" });
  await panel.post("/launch", { milestone: "backupDownloaded" });
  expect(await done()).toBe("2");

  const game = await makara.addGame(standIns.game("Nar", { coverUrl: "/images/yok.webp" }));
  await makara.call("POST", `/tally?game=${game._id}`);
  expect(await done()).toBe("2");
  await makara.call("POST", `/tally?game=${game._id}`, undefined, { "User-Agent": "Mobile Safari" });
  await connectBucket(panel, standIns.url);
  expect(await done()).toBe("3");
  const bucket = await startBucket();
  onTestFinished(bucket.stop);
  await connectBucket(panel, bucket.url);
  await expect.poll(done).toBe("4");

  const password = "yepyeni-bir-şifre";
  await panel.post("/admin/account", {
    currentPassword: ADMIN.password,
    newPassword: password,
    repeatedPassword: password,
  });
  panel = await openDashboard(makara, { ...ADMIN, password });
  expect(await done()).toBe("5");
  // The stand-in is on loopback, which this site doesn't ask: nothing was checked.
  await panel.post("/admin/games/check");
  await expect.poll(async () => (await panel.get("/job")).words).toContain("İşlem tamamlandı");
  expect(await done()).toBe("5");

  await panel.post("/launch", { milestone: "sitemapSent" });
  await panel.post("/launch", { wideWindows: "gate" });
  expect(await done()).toBe("7");

  makara.sql("insert into milestones values ('linksChecked')");
  const headers = { Cookie: await makara.signIn({ ...ADMIN, password }), "X-Forwarded-For": "203.0.113.1" };
  makara.sql("update admins set totp_secret = 'A'");
  expect(wordsOf((await makara.call("GET", "/admin/dashboard", undefined, headers)).text)).not.toContain(
    "Açılış Listesi",
  );
});

test("a link check ticks its line, and the list can be dismissed", async () => {
  const { makara, standIns, panel } = await start();
  await makara.addGame(standIns.game("Nar"));
  await panel.post("/admin/games/check");
  await expect.poll(async () => (await panel.get()).words).toMatch(/adreslerini denetleyin\s+\(tamam\)/);
  expect(
    (await panel.follow(await panel.post("/launch", { milestone: "listDismissed" }))).words,
  ).not.toContain("Açılış Listesi");
});
