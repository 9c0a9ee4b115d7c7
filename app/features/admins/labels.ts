import type { FieldWords } from "~/lib/input/format";
import { SCREENS, type Role } from "~/lib/http/screens";

export const AUTH_LABELS = {
  username: "Kullanıcı Adı",
  password: "Şifre",
  role: "Yetki",
  currentPassword: "Mevcut Şifre",
  newPassword: "Yeni Şifre",
  repeatedPassword: "Yeni Şifre (Tekrar)",
  code: "Doğrulama Kodu",
  browser: "Tarayıcı",
};

export const PASSWORD_FIELDS = ["currentPassword", "newPassword", "repeatedPassword"] as const;

export const SECOND_STEP_TITLE = "İki Adımlı Giriş";

/** The dialog that turns the second step on, shows new recovery codes, and renews them. */
export const SECOND_STEP_PATH = `${SCREENS.account.path}/second-step`;

export const UNCONFIRMED_CODES = "Kurtarma kodlarınızı kaydettiğinizi henüz onaylamadınız.";

export const CODE_HINT = "Uygulamadaki altı haneli kod ya da kurtarma kodlarınızdan biri.";

export const ROLE_LABELS: Record<Role, string> = { writer: "Yazar", editor: "Editör", owner: "Site Sahibi" };

/** What each role but the owner's may do. */
export const ROLE_NOTES = {
  writer: `${ROLE_LABELS.writer}, oyunları ve yazıları yönetir; reklamları, kampanyaları, raporları ve kazancı görmez.`,
  editor: `${ROLE_LABELS.editor}, Ayarlar'ı açmak ve çöp kutusunu boşaltmak dışında her şeyi yapabilir.`,
};

export const ROLES_HINT = Object.values(ROLE_NOTES).join(" ");

export const ADMIN_WORDS: FieldWords = {
  labels: AUTH_LABELS,
  describe: (name, role) => (name === "role" ? ROLE_LABELS[role as Role] : undefined),
};
