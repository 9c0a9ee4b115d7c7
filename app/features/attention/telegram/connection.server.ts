// The owner's bot, and the one chat that it writes to.
import * as z from "zod";
import { change } from "~/features/history/change.server";
import { COMMAND, type Actor } from "~/features/history/history";
import {
  loadService,
  removeService,
  saveService,
  tryService,
  updateService,
  type Service,
  type TypedService,
} from "~/features/services/services.server";
import { getSite } from "~/features/settings/site.server";
import { MAX_TEXT_CHARS } from "~/lib/constants";
import { fieldError, type AppError } from "~/lib/http/errors";
import { formatHour } from "~/lib/input/format";
import { anyText, wholeNumber } from "~/lib/input/validation.server";
import { reportError } from "~/lib/runtime/faults.server";
import { ROLES } from "~/lib/http/screens";
import { newToken } from "~/lib/runtime/random.server";
import { settings } from "~/lib/runtime/settings.server";
import { callBot, sendText, TelegramError } from "./bot.server";
import { DEFAULT_HOUR, TELEGRAM_LABELS, TELEGRAM_TITLE } from "./telegram";

const inviterSchema = z.object({
  via: z.enum(["panel", "api", "command"]),
  admin: z.object({ id: z.string(), username: z.string(), role: z.enum(ROLES) }).optional(),
});

const storedSchema = z.object({
  hour: z.int().default(DEFAULT_HOUR),
  /** The bot's username. */
  bot: z.string().optional(),
  chat: z.object({ id: z.number(), name: z.string(), since: z.number() }).optional(),
  /** Until a chat has opened the link: the code in it, and the owner who was given it. */
  invitation: z.object({ code: z.string(), by: inviterSchema }).optional(),
});

export const TELEGRAM: Service<z.output<typeof storedSchema>> = {
  name: "telegram",
  title: TELEGRAM_TITLE,
  keyField: { name: "token", label: TELEGRAM_LABELS.token },
  storedSchema,
  formSchema: z
    .object({
      hour: wholeNumber(TELEGRAM_LABELS.hour, 0, 23),
      // People paste the whole of BotFather's message.
      token: anyText(
        TELEGRAM_LABELS.token,
        MAX_TEXT_CHARS,
        (text) => /\d{3,}:[\w-]{3,}/.exec(text)?.[0] ?? text.trim(),
      ).regex(
        /^(\d+:[\w-]+)?$/,
        `${TELEGRAM_LABELS.token} 123456789:AAH… gibi olmalı. @BotFather’ın verdiği anahtarın tamamını yapıştırın`,
      ),
    })
    .transform(({ token, hour }) => ({ key: token, settings: { hour } })),
  addressOf: () => settings.TELEGRAM_API_URL,
  historyOf: ({ hour, chat }) => ({ hour: formatHour(hour), chatName: chat?.name ?? "" }),
};

export async function getTelegram() {
  const service = await loadService(TELEGRAM);
  return { ...service.settings, token: service.key };
}
type Telegram = Awaited<ReturnType<typeof getTelegram>>;

/** For a token that has just been typed, so a failure is shown at its field. */
export async function fetchBotName(token: string) {
  const { username } = await callBot<{ username: string }>(token, "getMe").catch((error: AppError) =>
    Promise.reject(fieldError("token", error.message, error.kind)),
  );
  return username;
}

/** History shows only a chat's name, so this leaves no entry there. */
const storeNewChatId = (oldId: number, id: number) =>
  change(COMMAND, (transaction) =>
    updateService(transaction, TELEGRAM, (stored) =>
      stored.chat?.id === oldId ? { ...stored, chat: { ...stored.chat, id } } : stored,
    ),
  );

/** Follows a group that has become a supergroup, which gives it a new id. */
export async function sendToChat(token: string, chatId: number, text: string) {
  try {
    await sendText(token, chatId, text);
  } catch (error) {
    const newId = error instanceof TelegramError && error.newChatId;
    if (!newId) throw error;
    // The message may be the news that nothing can be stored. Telegram then names the new id again next time.
    await sendText(token, newId, text).finally(() => storeNewChatId(chatId, newId).catch(reportError));
  }
}

/** Tells the chat that had the messages about a change. The change stands even if this fails. */
async function notifyOldChat({ token, chat }: Telegram, { admin }: Actor, what: string) {
  if (!token || !chat) return;
  const text = `${(await getSite()).name}: "${admin?.username}" hesabı ${what}. Siz yapmadıysanız hemen şifrenizi değiştirin.`;
  await sendToChat(token, chat.id, text).catch(() => {});
}

/** The chat stays connected as long as the bot is the same. A newly typed token gets a new invitation. */
export async function saveTelegram(actor: Actor, typed: TypedService) {
  const before = await getTelegram();
  const typedBot = await tryService(actor, TELEGRAM, typed, async ({ key }) =>
    typed.key ? fetchBotName(key) : undefined,
  );
  const isChanged = await saveService(actor, TELEGRAM, typed, (stored) => {
    if (!typedBot || (typedBot === stored.bot && stored.chat)) return stored;
    const invitation = { code: newToken().slice(0, 32), by: { via: actor.via, admin: actor.admin } };
    return { hour: stored.hour, bot: typedBot, invitation };
  });
  if (isChanged) await notifyOldChat(before, actor, "Telegram ayarlarını değiştirdi");
}

export async function removeTelegram(actor: Actor) {
  const before = await getTelegram();
  await removeService(actor, TELEGRAM);
  await notifyOldChat(before, actor, "Telegram bağlantısını kaldırdı; buraya artık mesaj gelmeyecek");
}

interface Update {
  update_id: number;
  message?: { text?: string; chat: { id: number; first_name?: string; title?: string } };
}

/** Short, because the settings page waits for the poll. */
const POLL_TIMEOUT_MS = 3000;
/** The most that Telegram returns in one response. */
const UPDATES_AT_ONCE = 100;

async function pollForChat() {
  const { token, invitation } = await getTelegram();
  if (!token || !invitation) return;
  const read = (offset?: number) =>
    callBot<Update[]>(token, "getUpdates", { offset, allowed_updates: ["message"] }, POLL_TIMEOUT_MS);
  const updates = await read();
  const found = updates.find(({ message }) => message?.text === `/start ${invitation.code}`)?.message?.chat;
  // Anyone can write to a bot and fill its queue. An offset drops what has been read, so that newer updates arrive.
  if (!found) {
    if (updates.length === UPDATES_AT_ONCE) await read((updates.at(-1)?.update_id ?? 0) + 1);
    return;
  }

  const chat = { id: found.id, name: found.title ?? found.first_name ?? "", since: Date.now() };
  await change(invitation.by, (transaction) =>
    updateService(transaction, TELEGRAM, (stored) =>
      stored.invitation?.code === invitation.code ? { hour: stored.hour, bot: stored.bot, chat } : stored,
    ),
  );
}

// eslint-disable-next-line no-restricted-syntax -- Telegram's limit holds whichever store asks.
let polling: Promise<void> | undefined;

/** Connects the chat that has opened the link, if one has. Telegram refuses two such requests at once. */
export const connectWaitingChat = () => (polling ??= pollForChat().finally(() => (polling = undefined)));
