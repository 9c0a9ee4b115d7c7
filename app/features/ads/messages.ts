// These aren't in ad.ts, because the visitor's script would then include all of that module.
export const AD_MESSAGES = {
  label: "Reklam",
  notFound: "Reklam bulunamadı",
  loadFailed: "Reklam yüklenemedi",
};
