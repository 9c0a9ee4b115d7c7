// Apart from ad.ts, because a visitor's script takes each module that it uses whole.
export const AD_MESSAGES = {
  label: "Reklam",
  notFound: "Reklam bulunamadı",
  loadFailed: "Reklam yüklenemedi",
};
