export const TELEGRAM_TITLE = "Telegram";

export const TELEGRAM_LABELS = {
  token: "Bot Anahtarı (Token)",
  hour: "Sabah Mesajının Saati",
  chatName: "Sohbet",
};

export const DEFAULT_HOUR = 9;
