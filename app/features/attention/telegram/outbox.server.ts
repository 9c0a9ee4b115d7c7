// What has been sent, and why sending fails. It is kept in a file beside the database, which is written over in place.
// So it can be written while the disk is full or the database locked, which is when the worst news is sent.
import { existsSync } from "node:fs";
import { open, readFile } from "node:fs/promises";
import * as z from "zod";
import type { Actor } from "~/features/history/history";
import { tryService, type TypedService } from "~/features/services/services.server";
import { getSite } from "~/features/settings/site.server";
import { KB } from "~/lib/constants";
import { AppError, fieldError } from "~/lib/http/errors";
import { SCREENS } from "~/lib/http/screens";
import { HOUR_MS } from "~/lib/input/days";
import { reportNonDatabaseError } from "~/lib/runtime/faults.server";
import { log } from "~/lib/runtime/log.server";
import { settings } from "~/lib/runtime/settings.server";
import { parseStored } from "~/lib/runtime/stored.server";
import { lineIf } from "../concern";
import { TelegramError } from "./bot.server";
import { fetchBotName, getTelegram, sendToChat, TELEGRAM } from "./connection.server";

const FILE_BYTES = 16 * KB;
/** A shorter outage isn't shown to the operator. A refusal is retried this often, in case it has been lifted. */
const LASTING_MS = HOUR_MS;

/** These end by themselves. Any other failure is a refusal. */
const PASSING: TelegramError["reason"][] = ["rateLimit", "down", "outage"];

const outboxSchema = z.object({
  /** By each message's key, until when it is remembered. */
  sent: z.record(z.string(), z.number()),
  fault: z
    .object({ message: z.string(), isRefusal: z.boolean(), since: z.number(), retryAt: z.number() })
    .optional(),
});
type Outbox = z.output<typeof outboxSchema>;

const path = () => `${settings.DATABASE_PATH}.sent`;

/* eslint-disable no-restricted-syntax -- The file is no part of a backup, so that a restore sends nothing again. */
let loading: Promise<Outbox> | undefined;
let written = "";
/* eslint-enable no-restricted-syntax */

async function load(): Promise<Outbox> {
  const text = await readFile(path(), "utf8").catch(() => "");
  return (text && parseStored("outbox", outboxSchema, text)) || { sent: {} };
}

const getOutbox = () => (loading ??= load());

async function save(outbox: Outbox) {
  const text = JSON.stringify(outbox);
  if (text === written) return;
  try {
    const file = await open(path(), existsSync(path()) ? "r+" : "w");
    await file
      .writeFile(text.padEnd(Math.max(FILE_BYTES, written.length)))
      .then(() => file.sync())
      .finally(() => file.close());
    written = text;
  } catch (error) {
    // The outbox is still in memory, which is enough until a restart.
    reportNonDatabaseError(error);
  }
}

/** Sends to the connected chat, and records how that went. */
async function send(token: string, chatId: number, text: string) {
  const outbox = await getOutbox();
  try {
    await sendToChat(token, chatId, text);
    delete outbox.fault;
  } catch (error) {
    if (!(error instanceof TelegramError)) throw error;
    const { reason, message, retryAfterS = 0 } = error;
    const isRefusal = !PASSING.includes(reason);
    if (outbox.fault?.message !== message) log.warn({ reason }, "no message sent to Telegram");
    const since = outbox.fault?.since ?? Date.now();
    const retryAt = Date.now() + (isRefusal ? LASTING_MS : retryAfterS * 1000);
    outbox.fault = { message, isRefusal, since, retryAt };
    throw error;
  } finally {
    await save(outbox);
  }
}

/** Sends a message with the token that is typed, or else with the stored one, and saves nothing. */
export const tryTelegram = (actor: Actor, typed: TypedService) =>
  tryService(actor, TELEGRAM, typed, async ({ key: token, settings: { bot, chat } }) => {
    if (!chat) throw new AppError("conflict", "Önce bir sohbet bağlayın");
    const text = `${(await getSite()).name}: bu bir deneme mesajı. Sabah mesajları buraya gelecek.`;
    if (!typed.key) return send(token, chat.id, text);

    const typedBot = await fetchBotName(token);
    if (typedBot !== bot)
      throw fieldError(
        "token",
        `Bu anahtar başka bir botun (@${typedBot}). Onu kullanmak için kaydedip sohbeti yeniden bağlayın`,
      );
    // How this goes says nothing about the stored token, so the outbox doesn't record it.
    await sendToChat(token, chat.id, text);
  });

/** Lets new settings be tried at once. */
export async function clearFault() {
  const outbox = await getOutbox();
  delete outbox.fault;
  await save(outbox);
}

export interface Message {
  key: string;
  /** For how long after it was last due its key is kept, so that it isn't sent again. */
  keptMs: number;
  /** Several texts, if the message is too long for one. */
  parts(): string[] | Promise<string[]>;
}

/** Sends each of the messages that are due, unless it has been sent. What fails is due again next time. */
export async function sendDue(token: string, chatId: number, messages: Message[]) {
  const outbox = await getOutbox();
  const { sent } = outbox;
  // In steps of ten minutes, so that the file isn't written each time.
  const until = (keptMs: number) => Math.ceil((Date.now() + keptMs) / 600_000) * 600_000;
  for (const { key, keptMs } of messages) if (key in sent) sent[key] = until(keptMs);
  for (const [key, keptUntil] of Object.entries(sent))
    if (keptUntil < Date.now()) Reflect.deleteProperty(sent, key);
  await save(outbox);
  if ((outbox.fault?.retryAt ?? 0) > Date.now()) return;

  for (const { key, keptMs, parts } of messages.filter(({ key }) => !(key in sent))) {
    const texts = await parts();
    for (const [index, text] of texts.entries()) {
      const partKey = index < texts.length - 1 ? `${key} ${index}` : key;
      if (partKey in sent) continue;
      await send(token, chatId, text);
      sent[partKey] = until(keptMs);
      await save(outbox);
    }
  }
}

/** Why messages don't arrive, if that has lasted. */
export async function lastingFault() {
  const { token, chat } = await getTelegram();
  const { fault } = await getOutbox();
  if (!chat) return undefined;
  if (!token)
    return "Bot anahtarı yedeklere girmediği ya da servisin adresi değiştiği için yeniden yapıştırılmalı";
  return fault && (fault.isRefusal || Date.now() - fault.since >= LASTING_MS) ? fault.message : undefined;
}

export async function telegram() {
  const fault = await lastingFault();
  const text = fault && `Telegram mesajları gönderilemiyor: ${fault}.`;
  return lineIf("telegram", "broken", text, SCREENS.telegram.path);
}
