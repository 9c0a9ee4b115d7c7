import { expect, test } from "vitest";
import { standingOf } from "./standing";

const NOW = Date.parse("2027-03-10T12:00:00+03:00");
const SPLASHES_ON = { homeSplash: true, gameSplash: true };
const AD = {
  adType: "square",
  imageUrl: "/uploads/a.webp",
  isActive: true,
  isSplash: false,
  startsAt: null,
  endsAt: null,
  maxImpressions: null,
  impressions: 1400,
  apiImpressions: 500,
};

test.each([
  [{}, "Yayında", "Oyun Listesi", []],
  [{ adType: "horizontal", isActive: false }, "Kapalı", "Ana Sayfa Üstü, Oyun Üstü, Oyun Altı", []],
  [{ isSplash: true, imageUrl: "" }, "Resmi yok", "Ana Sayfa Splash, Oyun Splash", []],
  [{ startsAt: "2027-03-11T00:00:00+03:00" }, "Planlandı", "Oyun Listesi · İlk gün 11.03.2027", []],
  [{ endsAt: "2027-03-10T00:00:00+03:00" }, "Süresi doldu", "Oyun Listesi · Son gün 09.03.2027", []],
  [
    { endsAt: "2027-03-13T00:00:00+03:00" },
    "Yayında",
    "Oyun Listesi · Son gün 12.03.2027",
    ["Süresi dolmak üzere"],
  ],
  [{ endsAt: "2027-03-14T00:00:00+03:00" }, "Yayında", "Oyun Listesi · Son gün 13.03.2027", []],
  [{ maxImpressions: 900 }, "Sınıra ulaştı", "Oyun Listesi · En çok 900 gösterim", []],
  [
    { maxImpressions: 1000 },
    "Yayında",
    "Oyun Listesi · En çok 1.000 gösterim",
    ["Sınıra 100 gösterim kaldı"],
  ],
  [{ maxImpressions: 1001 }, "Yayında", "Oyun Listesi · En çok 1.001 gösterim", []],
])("%o is %s", (changes, label, details, warnings) => {
  expect(standingOf({ ...AD, ...changes }, SPLASHES_ON, NOW)).toMatchObject({ label, details, warnings });
});

test("a splash that the settings have switched off is not called a place", () => {
  const splash = { ...AD, isSplash: true };
  expect(standingOf(splash, { homeSplash: false, gameSplash: true }, NOW).details).toBe("Oyun Splash");
  expect(standingOf(splash, { homeSplash: false, gameSplash: false }, NOW)).toMatchObject({
    label: "Gösterilmiyor",
    details: "Splash reklamları Ayarlar'da kapalı",
  });
});
