// Telegram's Bot API. Its error texts are never shown or logged, and neither is the address, which holds the token.
import { AppError } from "~/lib/http/errors";
import { REQUEST_TIMEOUT_MS } from "~/lib/constants";
import { settings } from "~/lib/runtime/settings.server";

const REASONS = {
  revoked: "Telegram bu anahtarı kabul etmiyor. @BotFather’dan güncel anahtarı alıp yeniden yapıştırın",
  blocked: "Bot sohbete yazamıyor; engellenmiş ya da sohbet silinmiş. Telegram’da botun engelini kaldırın",
  inUse: "Bu botun mesajlarını başka bir program alıyor. Makara için yeni bir bot oluşturun",
  rateLimit: "Telegram’ın mesaj sınırı aşıldı. Biraz beklemek gerekiyor",
  outage: "Telegram’a ulaşılamıyor. Sunucunun internet bağlantısını denetleyin",
};

export class TelegramError extends AppError {
  constructor(
    readonly reason: keyof typeof REASONS,
    retryAfterS?: number,
  ) {
    super("upstream", REASONS[reason], { retryAfterS });
  }
}

interface Reply<Result> {
  ok?: boolean;
  result: Result;
  error_code?: number;
  description?: string;
  parameters?: { retry_after?: number };
}

/** A token of the wrong shape gets a 404. */
const REASON_OF_CODE: Record<number, TelegramError["reason"]> = {
  401: "revoked",
  404: "revoked",
  403: "blocked",
  409: "inUse",
  429: "rateLimit",
};

export async function callBot<Result>(
  token: string,
  method: string,
  body = {},
  timeoutMs = REQUEST_TIMEOUT_MS,
) {
  const reply = await fetch(`${settings.TELEGRAM_API_URL}/bot${token}/${method}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    redirect: "error",
    signal: AbortSignal.timeout(timeoutMs),
  })
    .then((response) => response.json() as Promise<Reply<Result> | null>)
    .catch(() => null);
  if (reply?.ok) return reply.result;
  const hasNoChat = reply?.description?.includes("chat not found");
  throw new TelegramError(
    hasNoChat ? "blocked" : (REASON_OF_CODE[reply?.error_code ?? 0] ?? "outage"),
    reply?.parameters?.retry_after,
  );
}

export const MAX_MESSAGE_CHARS = 4096;

/** Without a `parse_mode`, Telegram doesn't read characters in a name as markup. */
export const sendText = (token: string, chatId: number, text: string) =>
  callBot(token, "sendMessage", { chat_id: chatId, text, link_preview_options: { is_disabled: true } });
