// Takes an editing form through its stages in a seeded order, and types before each. A plain model holds what has
// been typed: the screen has to agree with it after every stage, and the database after the save.
import { parseDocument } from "htmlparser2";
import fc from "fast-check";
import { ACCESS, startBucket } from "./bucket.js";
import { all, named } from "./forms.js";
import { ADMIN } from "./makara.js";
import { DASHBOARD, openDashboard, refuseWrites } from "./panel.js";
import { picture } from "./stand-ins.js";
import { BOT_TOKEN, startTelegram } from "./telegram.js";

export const SEED = Number(process.env.WALK_SEED ?? 32);

/** The stand-ins without which some forms can't be saved, and the settings of a site that uses them. */
export async function startServices() {
  const telegram = await startTelegram();
  const bucket = await startBucket();
  return {
    bucket,
    settings: { STARTER_GAMES: "0", TELEGRAM_API_URL: `${telegram.url}/` },
    stop: () => [telegram, bucket].forEach((service) => service.stop()),
  };
}

/** The routes whose own part of the page has an editing form. */
export async function editingAmong(routes, { makara, addressOf, expect }) {
  const panel = await openDashboard(makara);
  const editing = [];
  for (const route of routes) {
    const { pathname, search } = addressOf(route.path);
    const { text } = await panel.get(pathname + search);
    const [root] = named(parseDocument(text), route.screen ? "dialog" : "main");
    if (all(root, ({ attribs }) => attribs.name === "base").length > 0) editing.push(route);
  }
  expect(editing.length).toBeGreaterThanOrEqual(15);
  return editing;
}

const KINDS = {
  text: "line",
  textarea: "lines",
  date: "date",
  color: "color",
  select: "select",
  radio: "radio",
  password: "secret",
};

/** The box that removes a picture or a colour comes and goes with it. settings.spec.ts has those. */
const NOT_WALKED = /^(currentPassword|remove(Logo|Icon|Color))$/;

/** Styles hide these until something else is chosen. */
const SHOWN_IF = {
  sharePercent: ({ deal }) => deal === "share",
  goalImpressions: ({ deal }) => deal === "goal",
  maxDailySplashes: ({ slots }) => slots.some((slot) => slot.endsWith("Splash")),
  isSplash: ({ adType }) => adType === "square",
  isInGrid: ({ adType, isSplash }) => adType === "square" && isSplash,
};

const PICKED = ["title", "iframeUrl", "coverUrl"];

/** A form's inputs as the controls that a person sees: several boxes of one name are one control. */
function controlsOf(inputs) {
  const walked = inputs.filter(
    ({ name, type, isFixed }) => !["hidden", "file"].includes(type) && !isFixed && !NOT_WALKED.test(name),
  );
  return [...new Set(walked.map(({ name }) => name))].map((name) => {
    const boxes = walked.filter((input) => input.name === name);
    const [first] = boxes;
    const options = boxes.map(({ value }) => value);
    const ticked = boxes.filter(({ checked }) => checked).map(({ value }) => value);
    if (first.type === "radio") return { ...first, kind: "radio", options, value: ticked[0] };
    if (first.type !== "checkbox") return { ...first, kind: KINDS[first.type] ?? "line" };
    return first.value === "on"
      ? { ...first, kind: "switch", value: first.checked }
      : { ...first, kind: "ticks", options, value: ticked.sort() };
  });
}

let typings = 0;

/** A text that the field takes, and stores as it is. A new field that takes any words needs no line here. */
function textFor({ name, kind }, { makara, services, game }) {
  const n = ++typings;
  const digit = (n % 8) + 2;
  const address = `${makara.url}/adres-${n}`;
  const byName = {
    ...ACCESS,
    address: services.bucket.url,
    region: `bolge-${n}`,
    token: BOT_TOKEN,
    apiKey: `sk-${n}-gizli`,
    aiModel: `model-${n}`,
    target: `/game/${game._id}`,
    oldAddresses: kind === "lines" ? `/eski-${n}-a\n/eski-${n}-b` : `/eski-${n}`,
    nicknames: `takma${n}`,
    startsAt: `2031-01-0${digit}`,
    endsAt: `2031-02-0${digit}`,
    publishAt: `2021-01-0${digit}T14:05`,
    released: `202${digit % 6}-07`,
    rtp: `9${digit},5`,
    telegramUrl: `https://t.me/kanal${n}`,
    instagramUrl: `https://www.instagram.com/hesap${n}`,
    xUrl: `https://x.com/hesap${n}`,
    youtubeUrl: `https://www.youtube.com/@kanal${n}`,
  };
  if (name in byName) return byName[name];
  if (/Url$|Address$|^href$/.test(name)) return address;
  if (/Verification$/.test(name)) return `kod-${n}`;
  if (/Impressions$|Splashes$|^(reels|rows|ways|weight|price|sharePercent)$/.test(name)) return String(digit);
  if (kind === "secret") return "saklı-kalmalı";
  if (kind === "color") return `#12345${digit}`;
  if (kind === "date") return `2031-03-0${digit}`;
  return kind === "lines" && name !== "seoDescription" ? `Bir ${n}\nİki` : `Yazılan ${n}`;
}

function newValueFor(control, site, roll) {
  const { kind, value } = control;
  if (kind === "switch") return !value;
  if (!["select", "radio", "ticks"].includes(kind)) return textFor(control, site);
  const options = control.options.filter(Boolean);
  const others = options.filter((option) => ![value].flat().includes(option));
  const chosen = others[roll(others.length)] ?? options[0];
  return kind === "ticks" ? [chosen, ...value.filter((tick) => tick !== chosen && roll(2))].sort() : chosen;
}

/** Every stored text, for a value that no form shows again. */
const dumpOf = (makara) =>
  makara
    .sql(
      "select name from sqlite_schema where type = 'table' and name not like 'history%' and name <> 'drafts'",
    )
    .flatMap(({ name }) => makara.sql(`select * from "${name}"`).flatMap(Object.values))
    .join("\n");

/** The address of the form that shows what this one has saved, if there is one. */
async function savedAt(browser, address, typed) {
  const { pathname } = address;
  if (/\/(nickname|addresses|pictures)$/.test(pathname)) return undefined;
  if (!/\/(new|renew)$/.test(pathname)) return address;
  if ("deal" in typed)
    return { pathname: new URL(browser.url()).pathname.replace(/(\/pictures)?$/, "/edit") };
  // The ad may have been put in another campaign than the one on the screen, and a report lists no new game.
  if ("campaignId" in typed || pathname.startsWith("/admin/reports"))
    await browser.open({ pathname: DASHBOARD });
  return { pathname: await browser.linkTo(`Düzenle: ${typed.title ?? typed.name ?? typed.username}`) };
}

/** `browser` types, sends and reads, with or without scripts, and has the `stages` that it can go through. */
export async function walkEditingForm(site, browser, route) {
  const { makara, expect } = site;
  const seed = SEED + [...route.path].reduce((sum, letter) => sum + letter.codePointAt(0), 0);
  const dice = fc.sample(fc.noBias(fc.nat(1e6)), { seed, numRuns: 1000 });
  const roll = (sides) => dice.pop() % sides;
  const shuffled = (list) =>
    list
      .map((item) => [roll(1e6), item])
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item);
  const read = async () => controlsOf(await browser.inputs());
  const valuesOf = (controls) => Object.fromEntries(controls.map(({ name, value }) => [name, value]));

  /** The model: what has been typed, by the control's name. Secrets are apart, since they may be dropped. */
  const typed = {};
  const secrets = {};

  /** Types in one control of each kind, and in every one that the model has nothing for. */
  async function type() {
    await browser.unfold?.();
    const controls = await read();
    const ofEachKind = [...new Map(shuffled(controls).map((control) => [control.kind, control])).values()];
    for (const control of controls) {
      const { name, kind } = control;
      const model = kind === "secret" ? secrets : typed;
      if (name in SHOWN_IF && !SHOWN_IF[name](typed)) {
        Reflect.deleteProperty(typed, name);
      } else if (!(name in model) || ofEachKind.includes(control)) {
        model[name] = newValueFor(control, site, roll);
        await browser.type(control, model[name]);
      }
    }
    await prove();
  }

  /** The password that is asked for again is right, or the address would soon be refused for guessing. */
  async function prove() {
    const proof = (await browser.inputs()).find(({ name }) => name === "currentPassword");
    if (proof?.value === "") await browser.type({ ...proof, kind: "secret" }, ADMIN.password);
  }

  const expectRefusal = () => expect.poll(() => browser.said("alert")).toMatch(/\S+: \S+/);

  async function expectAsTyped(stage) {
    const message = `${route.path} after ${stage}`;
    await expect.poll(async () => valuesOf(await read()), { message }).toMatchObject(typed);
  }

  /** A secret is in its field or nowhere. Once it is nowhere, the form says so, and isn't saved without it. */
  async function checkSecrets(stage) {
    const kept = JSON.stringify([makara.sql("select * from drafts"), await browser.stored()]);
    for (const secret of [ADMIN.password, ...Object.values(secrets)]) expect(kept).not.toContain(secret);
    const shown = valuesOf(await read());
    const dropped = Object.keys(secrets).filter((name) => shown[name] !== secrets[name]);
    if (dropped.length === 0) return;
    await expect.poll(() => browser.formText()).toContain("güvenlik için geri getirilmedi");
    await prove();
    await browser.send();
    await expectRefusal();
    await expect
      .poll(async () => (await read()).find(({ name }) => name === dropped[0]).isInvalid)
      .toBe(true);
    await expectAsTyped(`${stage} and the loss of a secret`);
    for (const name of dropped) Reflect.deleteProperty(secrets, name);
  }

  async function beRefused() {
    refuseWrites(makara, "insert on history_items", "new.action <> 'signed in'");
    await browser.send();
    await expectRefusal();
    await browser.afterRefusal?.();
    makara.sql("drop trigger insert_on_history_items");
  }

  const address = site.addressOf(route.path);
  await browser.open(address);
  const hasPicker = (await browser.formText()).includes("Oyun Seç");
  const stages = Object.entries({ "a refusal": beRefused, ...browser.stages }).filter(
    ([name]) => hasPicker || !name.includes("picker"),
  );
  // The last reload reads whatever the stages before it have left in the tab and on the server.
  for (const [name, goThrough] of [...shuffled(stages), ...stages.filter(([name]) => name === "a reload")]) {
    await type();
    await goThrough();
    if (name.endsWith("a pick")) for (const name of PICKED) Reflect.deleteProperty(typed, name);
    await expectAsTyped(name);
    await checkSecrets(name);
  }

  await type();
  if (address.pathname.endsWith("/pictures"))
    await browser.attach("images", {
      name: "a.png",
      mimeType: "image/png",
      buffer: await picture(728, 90).png().toBuffer(),
    });
  const hashes = makara.sql("select id, username, password_hash from admins");
  await browser.send();
  await expect
    .poll(async () => (await browser.said("alert")) || browser.said("status"), {
      message: `${route.path} saved`,
    })
    .toMatch(/(eklendi|güncellendi|kaydedildi|değiştirildi)/);
  expect(await browser.said("alert")).toBe("");

  const again = await savedAt(browser, address, typed);
  if (again) await browser.open(again);
  expect(await browser.formText()).not.toContain("geri getiril");
  const shown = again ? valuesOf(await read()) : {};
  const dump = dumpOf(makara);
  for (const [name, value] of Object.entries({ ...typed, ...secrets })) {
    const message = `${name} of ${route.path} as stored`;
    if (/password$/i.test(name)) {
      const owner = hashes.find(({ id }) => address.pathname.endsWith(id)) ?? ADMIN;
      const login = { username: typed.username ?? owner.username, password: value };
      expect((await makara.call("POST", "/api/auth/login", login)).status, message).toBe(200);
    } else if (name in typed && name in shown) {
      expect(shown[name], message).toEqual(value);
    } else if (!["target", "squares"].includes(name)) {
      // Those two say where the other values go, and aren't stored themselves.
      expect(dump.includes(value), message).toBe(true);
    }
  }
  // The next form asks for the usual password.
  for (const { id, password_hash } of hashes)
    makara.sql("update admins set password_hash = ? where id = ?", password_hash, id);
}
