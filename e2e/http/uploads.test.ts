import { mkdirSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import sharp from "sharp";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { ANIMATED_AVIF, AVIF_OF_TWO, endlessGif, HEIC } from "../support/hard-pictures.js";
import { hurried } from "../support/hurry.js";
import { newFolder, startMakara } from "../support/makara.js";
import { formOf, openDashboard } from "../support/panel.js";
import { picture } from "../support/stand-ins.js";
import { nextTaskOf } from "../support/tasks.js";

const MB = 1024 * 1024;
const WRONG_TYPE = "Lütfen geçerli bir resim dosyası yükleyin (JPEG, PNG, GIF, WEBP)";
const TOO_LARGE = "Dosya boyutu 5MB'dan küçük olmalıdır";
const AD = { name: "Yazılan ad", href: "https://example.com/kahve", adType: "square" };

let makara, dashboard, png;
beforeAll(async () => {
  makara = await startMakara({ env: { STARTER_GAMES: "0" } });
  dashboard = await openDashboard(makara);
  png = await picture(300, 200).png().toBuffer();
});
afterAll(() => makara.stop());

const fileOf = (bytes, name = "resim.png", type = "image/png") => new File([bytes], name, { type });
const upload = (file, server = makara) => server.admin("POST", "/api/upload/ad", formOf({ image: file }));
const filesIn = (folder) => readdirSync(join(folder, "uploads")).sort();
const stored = (address) => readFileSync(join(makara.folder, address));
const paddedTo = (size) => Buffer.concat([png, Buffer.alloc(size - png.length)]);

/** With the chunk that announces two frames, after the signature and the header. */
function animated(bytes) {
  const chunk = Buffer.from("acTL\0\0\0\x02\0\0\0\0", "latin1");
  const checksum = Buffer.alloc(4);
  checksum.writeUInt32BE(crc32(chunk));
  return Buffer.concat([bytes.subarray(0, 33), Buffer.of(0, 0, 0, 8), chunk, checksum, bytes.subarray(33)]);
}

test.each(["jpeg", "png", "gif", "webp", "avif"])(
  "a %s is taken whatever its name and type say",
  async (format) => {
    const bytes = await picture(300, 200).toFormat(format).toBuffer();
    const { status, body } = await upload(fileOf(bytes, "../notlar.txt", "text/plain"));
    expect(status).toBe(201);
    expect(body).toEqual({
      success: true,
      imageUrl: expect.stringMatching(/^\/uploads\/[0-9a-f]{16}\.webp$/),
    });
    expect((await makara.call("GET", body.imageUrl)).headers.get("Content-Type")).toBe("image/webp");
    expect(await sharp(stored(body.imageUrl)).metadata()).toMatchObject({ width: 300, height: 200 });
  },
);

test.each([
  ["a web page", () => "<h1>Merhaba</h1>", 400, WRONG_TYPE],
  ["an SVG", () => '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>', 400, WRONG_TYPE],
  ["a TIFF", () => picture(30, 20).tiff().toBuffer(), 400, WRONG_TYPE],
  ["an empty file", () => "", 400, WRONG_TYPE],
  ["half a picture", () => png.subarray(0, png.length / 2), 400, WRONG_TYPE],
  ["an animated PNG", () => animated(png), 400, "hareketli bir PNG"],
  ["an animated AVIF", () => ANIMATED_AVIF, 400, "hareketli bir AVIF"],
  ["half an AVIF", async () => (await picture(300, 200).avif().toBuffer()).subarray(0, -40), 400, WRONG_TYPE],
  ["a HEIC", () => HEIC, 400, WRONG_TYPE],
  ["exactly 5 MB", () => paddedTo(5 * MB), 413, TOO_LARGE],
  ["just more than a request may hold", () => paddedTo(25 * MB), 413, TOO_LARGE],
  ["more than a request may hold", () => paddedTo(26 * MB), 413, TOO_LARGE],
  [
    "too many pixels",
    () =>
      sharp(Buffer.alloc(7200 ** 2), { raw: { width: 7200, height: 7200, channels: 1 } })
        .png()
        .toBuffer(),
    400,
    "en fazla 50 megapiksel",
  ],
])("%s is refused, leaves no file, and keeps the form's other fields", async (_, make, status, message) => {
  const before = filesIn(makara.folder);
  const image = fileOf(await make());
  expect(await upload(image)).toMatchObject({
    status,
    body: { success: false, error: expect.stringContaining(message) },
  });

  const page = await dashboard.post("/campaigns/new", { ...AD, image });
  expect(page.status).toBe(status);
  expect(page.words).toContain(message);
  expect(page.text).toContain(`value="${AD.name}"`);
  expect(filesIn(makara.folder)).toEqual(before);
  expect(makara.sql("select * from ads")).toEqual([]);
});

test.each([
  ["SIGKILL", 400, "sunucunun belleği yetmedi"],
  ["SIGILL", 503, "işlemcisi"],
])("a picture whose process ends by %s fails alone, and says why", async (signal, status, cause) => {
  const answer = upload(fileOf(endlessGif(40_000)));
  process.kill(await nextTaskOf(makara), signal);
  expect(await answer).toMatchObject({ status, body: { error: expect.stringContaining(cause) } });
  expect((await upload(fileOf(png))).status).toBe(201);
});

test("a picture that takes too long is given up", async () => {
  const hasty = await startMakara({ env: hurried(100) });
  onTestFinished(() => hasty.stop());
  expect((await upload(fileOf(endlessGif(40_000)), hasty)).body.error).toContain("çok uzun sürdü");
});

test("one byte under 5 MB is taken", async () => {
  expect((await upload(fileOf(paddedTo(5 * MB - 1)))).status).toBe(201);
});

test("an upload needs a token and a file", async () => {
  const anonymous = await makara.call("POST", "/api/upload/ad", formOf({ image: fileOf(png) }));
  expect(anonymous).toMatchObject({
    status: 401,
    body: { error: "Oturum bilgisi eksik. Lütfen tekrar giriş yapın." },
  });
  expect(await upload("only text")).toMatchObject({ status: 400, body: { error: WRONG_TYPE } });
});

test("a large photo is stored upright, small and without its metadata", async () => {
  const noise = { type: "gaussian" as const, mean: 128, sigma: 20 };
  const photo = await sharp({ create: { width: 2400, height: 1600, channels: 3, background: "#000", noise } })
    .withMetadata({ orientation: 6 })
    .withExifMerge({ IFD0: { Artist: "Gizli Fotografci" } })
    .jpeg({ quality: 95 })
    .toBuffer();
  expect(photo.length).toBeGreaterThan(2 * MB);
  expect(photo.includes("Gizli Fotografci")).toBe(true);

  const bytes = stored((await upload(fileOf(photo))).body.imageUrl);
  const { width, height, exif } = await sharp(bytes).metadata();
  expect({ width, height, exif }).toEqual({ width: 750, height: 1125, exif: undefined });
  expect(bytes.length).toBeLessThan(100_000);
});

test("an animation keeps its frames and their times, as an ad and as a cover", async () => {
  const frames = await Promise.all(
    ["red", "green", "blue"].map((color) => picture(1000, 400, "", color).png().toBuffer()),
  );
  const gif = await sharp(frames, { join: { animated: true } })
    .gif({ delay: [200, 300, 400] })
    .toBuffer();
  const asAd = (await upload(fileOf(gif))).body.imageUrl;
  const timing = { pages: 3, delay: [200, 300, 400] };
  expect(await sharp(stored(asAd)).metadata()).toMatchObject({ width: 750, height: 300, ...timing });

  await dashboard.post("/games/new", {
    title: "Kapaklı",
    iframeUrl: "https://example.com/",
    image: fileOf(gif),
  });
  const [{ cover_url }] = makara.sql("select cover_url from games");
  expect(await sharp(stored(cover_url)).metadata()).toMatchObject({ width: 256, height: 256, ...timing });
});

test("an AVIF that holds two pictures doesn't become an animation", async () => {
  const { width, height, pages } = await sharp(
    stored((await upload(fileOf(AVIF_OF_TWO))).body.imageUrl),
  ).metadata();
  expect([width, height, pages]).toEqual([64, 48, undefined]);
});

test("an AVIF among the cover files is served, and a share picture is drawn from it", async () => {
  mkdirSync(join(makara.folder, "uploads/images"), { recursive: true });
  await picture(200, 200).avif().toFile(join(makara.folder, "uploads/images/nar.avif"));
  await makara.addGame({ title: "Nar", coverUrl: "/images/nar.avif" });
  const typeOf = async (path) => (await makara.call("GET", path)).headers.get("Content-Type");
  expect(await typeOf("/images/nar.avif")).toBe("image/avif");
  expect(await typeOf("/game/nar/paylasim.jpg")).toBe("image/jpeg");
});

test("only our own files that nothing has used for a day are cleaned up", async () => {
  const folder = newFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const first = await startMakara({ folder });
  const add = async () => (await upload(fileOf(png), first)).body.imageUrl;
  const [inAd, inGame, inDraft, inNewTable, inTrash, inEmptiedTrash, unused, recent] = await Promise.all(
    Array.from({ length: 8 }, add),
  );
  await first.addAd({ imageUrl: inAd });
  await first.addGame({ title: "Kapaklı", coverUrl: first.url + inGame });
  await (await openDashboard(first)).post("/games/new", { intent: "pick", coverUrl: inDraft });
  await first.admin("DELETE", `/api/ads/${(await first.addAd({ imageUrl: inEmptiedTrash }))._id}`);
  await first.call("POST", "/admin/trash/empty", formOf({}), { Cookie: await first.signIn() });
  await first.admin("DELETE", `/api/ads/${(await first.addAd({ imageUrl: inTrash }))._id}`);
  first.sql("create table later (name text, icon text)");
  first.sql("insert into later values ('Yeni', ?)", inNewTable);
  await first.stop();

  const foreign = "/uploads/notlar.txt";
  writeFileSync(join(folder, foreign), "");
  const age = (address, hours) =>
    utimesSync(join(folder, address), new Date(), new Date(Date.now() - hours * 3_600_000));
  for (const address of [inAd, inGame, inDraft, inNewTable, inTrash, inEmptiedTrash, unused, foreign])
    age(address, 25);
  age(recent, 23);
  // A server sweeps as it starts, and finishes that before it stops.
  await (await startMakara({ folder })).stop();

  expect(filesIn(folder).map((name) => `/uploads/${name}`)).toEqual(
    [inAd, inGame, inDraft, inNewTable, inTrash, recent, foreign].sort(),
  );
});
