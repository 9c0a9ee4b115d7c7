import type { FieldWords } from "~/lib/input/format";

export const AUTH_LABELS = {
  username: "Kullanıcı adı",
  password: "Şifre",
  role: "Yetki",
  currentPassword: "Mevcut şifre",
  newPassword: "Yeni şifre",
  repeatedPassword: "Yeni şifre (tekrar)",
};

export const PASSWORD_FIELDS = ["currentPassword", "newPassword", "repeatedPassword"] as const;

export const ROLE_LABELS = { editor: "Editör", owner: "Site sahibi" };

export const EDITOR_NOTE = `${ROLE_LABELS.editor}, Ayarlar'ı açmak ve çöp kutusunu boşaltmak dışında her şeyi yapabilir.`;

export const ADMIN_WORDS: FieldWords = {
  labels: AUTH_LABELS,
  describe: (_, role) => ROLE_LABELS[role as keyof typeof ROLE_LABELS],
};
