export const AUTH_LABELS = {
  username: "Kullanıcı adı",
  password: "Şifre",
  role: "Yetki",
  currentPassword: "Mevcut şifre",
  newPassword: "Yeni şifre",
  repeatedPassword: "Yeni şifre (tekrar)",
};

export const ROLE_LABELS = { editor: "Editör", owner: "Site sahibi" };
