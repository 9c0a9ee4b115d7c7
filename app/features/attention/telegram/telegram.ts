export const TELEGRAM_TITLE = "Telegram";

export const TELEGRAM_LABELS = {
  token: "Bot anahtarı (token)",
  hour: "Sabah mesajının saati",
  chatName: "Sohbet",
};

export const DEFAULT_HOUR = 9;
