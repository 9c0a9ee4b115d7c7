// Telegram's Bot API. The address holds the token, so it is never shown or logged.
import { AppError } from "~/lib/http/errors";
import { REQUEST_TIMEOUT_MS } from "~/lib/constants";
import { settings } from "~/lib/runtime/settings.server";

const REASONS = {
  revoked: "Telegram bu anahtarı kabul etmiyor. @BotFather’dan güncel anahtarı alıp yeniden yapıştırın",
  blocked: "Bot sohbete yazamıyor; engellenmiş ya da sohbet silinmiş. Telegram’da botun engelini kaldırın",
  noRights: "Botun bu sohbete yazma izni yok. Telegram’da grubun ayarlarından bota mesaj gönderme izni verin",
  noChat: "Telegram bağlı sohbeti bulamıyor; silinmiş olabilir. Bağlantıyı kaldırıp yeniden kurun",
  rejected: "Telegram isteği reddetti",
  inUse: "Bu botun mesajlarını başka bir program alıyor. Makara için yeni bir bot oluşturun",
  rateLimit: "Telegram’ın mesaj sınırı aşıldı. Biraz beklemek gerekiyor",
  down: "Telegram’a ulaşılamıyor, çünkü kendi sunucuları hata veriyor. Biraz beklemek gerekiyor",
  outage: "Telegram’a ulaşılamıyor. Sunucunun internet bağlantısını denetleyin",
};

export class TelegramError extends AppError {
  /** The id that a group has got by becoming a supergroup. */
  readonly newChatId?: number;

  constructor(
    readonly reason: keyof typeof REASONS,
    description = "",
    { retry_after, migrate_to_chat_id }: Reply<unknown>["parameters"] = {},
  ) {
    // Where we have no words for the cause, Telegram's own are better than none.
    const quoted = reason === "rejected" && description ? ` ("${description}")` : "";
    super("upstream", REASONS[reason] + quoted, { retryAfterS: retry_after });
    this.newChatId = migrate_to_chat_id;
  }
}

interface Reply<Result> {
  ok?: boolean;
  result: Result;
  error_code?: number;
  description?: string;
  parameters?: { retry_after?: number; migrate_to_chat_id?: number };
}

/** A token of the wrong shape gets a 404. */
const REASON_OF_CODE: Record<number, TelegramError["reason"]> = {
  401: "revoked",
  404: "revoked",
  403: "blocked",
  409: "inUse",
  429: "rateLimit",
};

/** A 400 stands for many causes, which only its description tells apart. */
function reasonOf(status: number, description: string): TelegramError["reason"] {
  if (/chat not found|PEER_ID_INVALID/i.test(description)) return "noChat";
  if (/rights|CHAT_WRITE_FORBIDDEN|CHAT_RESTRICTED/i.test(description)) return "noRights";
  return REASON_OF_CODE[status] ?? (status >= 500 ? "down" : "rejected");
}

const MAX_DESCRIPTION_CHARS = 200;

export async function callBot<Result>(
  token: string,
  method: string,
  body = {},
  timeoutMs = REQUEST_TIMEOUT_MS,
) {
  const response = await fetch(`${settings.TELEGRAM_API_URL}/bot${token}/${method}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    redirect: "error",
    signal: AbortSignal.timeout(timeoutMs),
  }).catch(() => undefined);
  const reply = (await response?.json().catch(() => null)) as Reply<Result> | null | undefined;
  if (reply?.ok) return reply.result;
  // Anything but Telegram's JSON or its gateway's error page came from something on the way, such as a filter.
  if (!reply?.error_code) throw new TelegramError(response && response.status >= 500 ? "down" : "outage");
  const description = (reply.description ?? "").replaceAll(token, "…").slice(0, MAX_DESCRIPTION_CHARS);
  throw new TelegramError(reasonOf(reply.error_code, description), description, reply.parameters);
}

export const MAX_MESSAGE_CHARS = 4096;

/** Without a `parse_mode`, Telegram doesn't read characters in a name as markup. */
export const sendText = (token: string, chatId: number, text: string) =>
  callBot(token, "sendMessage", { chat_id: chatId, text, link_preview_options: { is_disabled: true } });
