export const UPLOAD_MESSAGES = {
  wrongType: "Lütfen geçerli bir resim dosyası yükleyin (JPEG, PNG, GIF, WEBP)",
  tooLarge: "Dosya boyutu 5MB'dan küçük olmalıdır",
  unknown: "Resim yüklenirken bilinmeyen bir hata oluştu",
  failedWith: (status: number) => `Resim yüklenemedi (${status})`,
};

export const ACCEPTED_PICTURE_TYPES = "image/jpeg,image/png,image/gif,image/webp";

export const PICTURE_HINT = "JPEG, PNG, GIF ya da WEBP; 5 MB'tan küçük.";
