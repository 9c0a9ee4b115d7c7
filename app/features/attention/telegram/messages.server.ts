// What is sent to Telegram, and when.
import { kept } from "~db/store";
import { formatLira } from "~/features/ads/campaigns/campaign";
import { earningsOfMonth } from "~/features/ads/campaigns/earnings.server";
import { listOpenRows, type CampaignRow } from "~/features/ads/campaigns/progress.server";
import { lastRestore } from "~/features/backups/last-restore.server";
import { canStoreCounts } from "~/features/counts/probe.server";
import type { Action } from "~/features/history/history";
import { accountChangesSince } from "~/features/history/history.server";
import { ACTION_WORDS, COMMAND_LABEL } from "~/features/history/HistoryList";
import { REPORT_LABELS } from "~/features/reports/report";
import { readReport, wholeSite } from "~/features/reports/report.server";
import { getSite } from "~/features/settings/site.server";
import { SCREENS } from "~/lib/http/screens";
import { addDays, DAY_MS, HOUR_MS, hourOf, monthOf, today } from "~/lib/input/days";
import { formatDay, formatMonth, formatNumber } from "~/lib/input/format";
import { reportError, lastStorageFault } from "~/lib/runtime/faults.server";
import { settings } from "~/lib/runtime/settings.server";
import { purgeResolvedSnoozes, listAttention, listUrgent } from "../attention.server";
import { ATTENTION_TITLE, describeSnooze, SNOOZED_TITLE } from "../concern";
import { MAX_MESSAGE_CHARS, TelegramError } from "./bot.server";
import { getTelegram, connectWaitingChat } from "./connection.server";
import { sendDue, type Message } from "./outbox.server";

/** A message has no request to go by. */
const factsFromSettings = () => ({ isHttps: Boolean(settings.PUBLIC_URL?.startsWith("https:")) });
const linkTo = (path = SCREENS.dashboard.path) => (settings.PUBLIC_URL ? [settings.PUBLIC_URL + path] : []);

function campaignLine(campaign: CampaignRow) {
  const { name, standing, impressions, goalImpressions: goal, sharePercent, deliveredPercent } = campaign;
  const figures = [
    standing.label,
    `${formatNumber(impressions)}${goal ? ` / ${formatNumber(goal)}` : ""} gösterim`,
    campaign.pace?.label.toLocaleLowerCase("tr"),
    sharePercent &&
      deliveredPercent !== null &&
      `pay %${formatNumber(deliveredPercent)} (anlaşılan %${sharePercent})`,
  ];
  return `• ${name}: ${figures.filter(Boolean).join(", ")}`;
}

/** Joins the lines into as few messages as possible, without splitting a line. */
const pack = (lines: string[]) =>
  lines.reduce<string[]>((texts, line) => {
    const last = texts.at(-1);
    return last && last.length + line.length < MAX_MESSAGE_CHARS
      ? texts.with(-1, `${last}\n${line}`)
      : [...texts, line.slice(0, MAX_MESSAGE_CHARS)];
  }, []);

async function morningMessage() {
  const day = addDays(today(), -1);
  const { totals } = await readReport(wholeSite({ from: day, to: day }));
  const { concerns, snoozed } = await listAttention(factsFromSettings());
  const campaigns = await listOpenRows();
  const earned = await earningsOfMonth(monthOf(day));
  const section = (title: string, lines: string[]) => (lines.length > 0 ? [`\n${title}`, ...lines] : []);
  return pack([
    `${(await getSite()).name}: dün, ${formatDay(day)}`,
    ...(["visitors", "plays", "impressions"] as const).map(
      (measure) => `${REPORT_LABELS[measure]}: ${formatNumber(totals[measure])}`,
    ),
    `Kazanç (${formatMonth(earned.month)}): ${formatLira(earned.lira)}`,
    ...section(
      ATTENTION_TITLE,
      concerns.map(({ text }) => `• ${text}`),
    ),
    ...section(
      SNOOZED_TITLE,
      snoozed.map(({ text, snooze }) => `• ${text} (${describeSnooze(snooze)})`),
    ),
    ...section(SCREENS.campaigns.title, campaigns.map(campaignLine)),
    ...linkTo().map((link) => `\n${link}`),
  ]);
}

/** Read from history, so that a change by the command, or one just before a restart, is reported too. */
async function accountAlerts(site: string, since: number): Promise<Message[]> {
  // What a restore brings back into history is no news.
  const restoredAt = (await lastRestore.get())?.at ?? 0;
  return (await accountChangesSince(Math.max(since, restoredAt, Date.now() - DAY_MS))).map(
    ({ id, by, name, action }) => {
      const what = `"${name}" ${action === "changed" ? "hesabının yetkisi" : "hesabı"} ${ACTION_WORDS[action as Action]}`;
      const text = `${site}: ${what} (yapan: ${by ?? COMMAND_LABEL}). Haberiniz yoksa hemen 'Hesabım'dan şifrenizi değiştirin.`;
      return { key: `${id} ${action}`, keptMs: HOUR_MS, parts: () => [text] };
    },
  );
}

async function listDue(hour: number, since: number): Promise<Message[]> {
  const { name } = await getSite();
  const urgent = (await listUrgent(factsFromSettings())).map(({ key, text, to }) => ({
    key,
    // A problem that comes and goes within an hour is sent once.
    keptMs: HOUR_MS,
    parts: () => pack([`${name}: ${text}`, ...linkTo(to)]),
  }));
  const morning = { key: `morning ${today()}`, keptMs: DAY_MS, parts: morningMessage };
  return [...(await accountAlerts(name, since)), ...urgent, ...(hourOf(Date.now()) >= hour ? [morning] : [])];
}

const probing = kept(() => ({ isDone: false }));

/** To be called every minute, and when an account has changed. */
export async function sendDueMessages() {
  try {
    const { token, chat, hour } = await getTelegram();
    // A probe clears a storage fault that is over, and finds one again after a restart.
    if (lastStorageFault || (chat && !probing().isDone)) await canStoreCounts();
    probing().isDone = true;
    await purgeResolvedSnoozes().catch(reportError);
    await connectWaitingChat();
    if (token && chat) await sendDue(token, chat.id, await listDue(hour, chat.since));
  } catch (error) {
    // The outbox has recorded it.
    if (!(error instanceof TelegramError)) throw error;
  }
}
