export const UPLOAD_MESSAGES = {
  wrongType: "Lütfen geçerli bir resim dosyası yükleyin (JPEG, PNG, GIF, WEBP)",
  tooLarge: "Dosya boyutu 5MB'dan küçük olmalıdır",
  noMemory: "Bu resmi işlemeye sunucunun belleği yetmedi. Resmin boyutlarını küçültüp yeniden yükleyin",
  tooSlow: "Bu resmi işlemek çok uzun sürdü. Boyutlarını ya da kare sayısını azaltıp yeniden yükleyin",
  oldProcessor:
    "Sunucunun işlemcisi resim işlemeyi desteklemiyor. Sağlayıcınızdan x86-64-v2 destekli bir işlemci isteyin; o zamana dek resmin adresini yazabilirsiniz",
  busyWith: "başka resimler işleniyor",
  unknown: "Resim yüklenirken bilinmeyen bir hata oluştu",
  noAddress: "Sunucu geçerli bir resim URL'si döndürmedi",
  failedWith: (status: number) => `Resim yüklenemedi (${status})`,
};

/** The editor's file field, and the intent that only uploads it. Other intents append the picture to the article. */
export const ARTICLE_PICTURE = "articlePicture";

/** The fields of a form that may hold a picture's file. */
export const PICTURE_FIELDS = ["image", ARTICLE_PICTURE];

export const ACCEPTED_PICTURE_TYPES = "image/jpeg,image/png,image/gif,image/webp,image/avif";

export const PICTURE_HINT = "JPEG, PNG, GIF, WEBP ya da AVIF; 5 MB'tan küçük.";

/** False for an unfinished address, which the browser would request from our own server. */
export const isShowable = (address: string) => /^(https?:\/\/.|\/(uploads|images)\/.|blob:)/i.test(address);

/** The name of an uploaded picture ends in its size if a page has to keep room for it, as in an article. */
export function sizeInName(address: string) {
  const [, width, height] = /^\/uploads\/\w+-(\d+)x(\d+)\.webp$/.exec(address) ?? [];
  return width && height ? { width: Number(width), height: Number(height) } : undefined;
}
