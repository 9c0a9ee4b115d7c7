// The owner's bot, and the one chat that it writes to.
import * as z from "zod";
import { db } from "~db/connection";
import { requireOwner } from "~/features/admins/admins.server";
import { change } from "~/features/history/change.server";
import type { Actor } from "~/features/history/history";
import { putNote, readNote } from "~/features/notes/notes.server";
import { putSecret, readSecret, removeSecret, secretChange } from "~/features/notes/secrets.server";
import { getSite } from "~/features/settings/site.server";
import { MAX_TEXT_CHARS } from "~/lib/constants";
import { AppError, fieldError } from "~/lib/http/errors";
import { anyText, differences, validate, wholeNumber } from "~/lib/input/validation.server";
import { newToken } from "~/lib/runtime/random.server";
import { settings } from "~/lib/runtime/settings.server";
import { formatHour } from "~/lib/input/format";
import { callBot, sendText } from "./bot.server";
import { DEFAULT_HOUR, TELEGRAM_LABELS, TELEGRAM_TITLE } from "./telegram";

const NOTE = "telegram";

interface Connection {
  hour: number;
  /** The bot's username. */
  bot?: string;
  chat?: { id: number; name: string; since: number };
  /** Until a chat has opened the link: the code in it, and the owner who was given it. */
  invitation?: { code: string; by: Actor };
}

export async function getTelegram(reader = db) {
  const stored = (await readNote<Connection>(NOTE, reader)) ?? { hour: DEFAULT_HOUR };
  return { ...stored, token: await readSecret("telegramKey", settings.TELEGRAM_API_URL, reader) };
}
export type Telegram = Awaited<ReturnType<typeof getTelegram>>;

const schema = z.object({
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
});

const ITEM = { kind: "site", id: "site", name: `${TELEGRAM_TITLE} ayarı`, action: "changed" } as const;

/** Whoever had the messages hears that they change. That must not hold the change back. */
async function tellOldChat({ token, chat }: Telegram, { admin }: Actor, what: string) {
  if (!token || !chat) return;
  const text = `${(await getSite()).name}: "${admin?.username}" hesabı ${what}. Siz yapmadıysanız hemen şifrenizi değiştirin.`;
  await sendText(token, chat.id, text).catch(() => {});
}

/** An empty token means the one that is stored. The chat stays connected as long as the bot is the same. */
export async function saveTelegram(actor: Actor, input: unknown) {
  requireOwner(actor);
  const [typed, before] = [validate(schema, input), await getTelegram()];
  const token = typed.token || before.token;
  if (!token) throw fieldError("token", `${TELEGRAM_LABELS.token} gerekli`);
  const bot = typed.token
    ? (
        await callBot<{ username: string }>(token, "getMe").catch((error: AppError) =>
          Promise.reject(fieldError("token", error.message, error.kind)),
        )
      ).username
    : before.bot;

  const isChanged = await change(actor, async ({ writer, record }) => {
    const { chat, invitation, ...stored } = await getTelegram(writer);
    const fresh = { code: newToken().slice(0, 32), by: { via: actor.via, admin: actor.admin } };
    const link =
      bot === stored.bot && chat ? { chat } : { invitation: (!typed.token && invitation) || fresh };
    await putNote(writer, NOTE, { hour: typed.hour, bot, ...link } satisfies Connection);
    await putSecret(writer, "telegramKey", settings.TELEGRAM_API_URL, token);
    const key = secretChange("token", stored.token, token);
    const from = { hour: formatHour(stored.hour), ...key.from };
    const to = { ...differences(from, { hour: formatHour(typed.hour) }), ...key.to };
    if (Object.keys(to).length > 0) record({ ...ITEM, from, to, invalidates: [] });
    return Object.keys(to).length > 0;
  });
  if (isChanged) await tellOldChat(before, actor, "Telegram ayarlarını değiştirdi");
}

export async function removeTelegram(actor: Actor) {
  requireOwner(actor);
  const before = await getTelegram();
  await change(actor, async ({ writer, record }) => {
    await putNote(writer, NOTE);
    if ((await removeSecret(writer, "telegramKey")) || before.bot)
      record({ ...ITEM, ...secretChange("token", "stored"), invalidates: [] });
  });
  await tellOldChat(before, actor, "Telegram bağlantısını kaldırdı; buraya artık mesaj gelmeyecek");
}

interface Update {
  update_id: number;
  message?: { text?: string; chat: { id: number; first_name?: string; title?: string } };
}

/** Someone is looking at the page meanwhile. */
const LOOK_PATIENCE_MS = 3000;
/** As many as Telegram gives at once. */
const UPDATES_AT_ONCE = 100;

async function look() {
  const { token, invitation } = await getTelegram();
  if (!token || !invitation) return;
  const read = (offset?: number) =>
    callBot<Update[]>(token, "getUpdates", { offset, allowed_updates: ["message"] }, LOOK_PATIENCE_MS);
  const updates = await read();
  const found = updates.find(({ message }) => message?.text === `/start ${invitation.code}`)?.message?.chat;
  // Anyone can write to a bot. An offset drops what has been read, and makes room for the next look.
  if (!found)
    return void (updates.length === UPDATES_AT_ONCE && (await read((updates.at(-1)?.update_id ?? 0) + 1)));

  const chat = { id: found.id, name: found.title ?? found.first_name ?? "", since: Date.now() };
  await change(invitation.by, async ({ writer, record }) => {
    const { hour, bot, invitation: current } = await getTelegram(writer);
    if (current?.code !== invitation.code) return;
    await putNote(writer, NOTE, { hour, bot, chat } satisfies Connection);
    record({ ...ITEM, from: { chatName: "" }, to: { chatName: chat.name }, invalidates: [] });
  });
}

let looking: Promise<void> | undefined;

/** Connects the chat that has opened the link, if one has. Telegram refuses two such questions at once. */
export const lookForChat = () => (looking ??= look().finally(() => (looking = undefined)));
