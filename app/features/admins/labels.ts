export const AUTH_LABELS = {
  username: "Kullanıcı adı",
  password: "Şifre",
  currentPassword: "Mevcut şifre",
  newPassword: "Yeni şifre",
  repeatedPassword: "Yeni şifre (tekrar)",
};
