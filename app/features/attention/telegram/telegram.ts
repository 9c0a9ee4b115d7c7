export const TELEGRAM_TITLE = "Telegram";

export const TELEGRAM_LABELS = {
  token: "Bot anahtarı (token)",
  hour: "Sabah mesajının saati",
  chatName: "Sohbet",
};

export const DEFAULT_HOUR = 9;

export const formatHour = (hour: number) => `${String(hour).padStart(2, "0")}:00`;
