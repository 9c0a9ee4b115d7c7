// Stands in for Telegram's Bot API, with the statuses and bodies that its documentation and its open-source server give.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

export const BOT_TOKEN = "7123456789:AAH-test_0123456789abcdefghijklmnopq";
/** The same bot's token after BotFather has renewed it, and another bot's. */
export const RENEWED_TOKEN = "7123456789:AAH-renewed_0123456789abcdefghijklm";
export const OTHER_BOT_TOKEN = "7000000001:AAH-other_0123456789abcdefghijklmno";
const BOTS = { [BOT_TOKEN]: "makara_bot", [RENEWED_TOKEN]: "makara_bot", [OTHER_BOT_TOKEN]: "baska_bot" };
export const CHAT = { id: 5_000_000_001, first_name: "Deniz", type: "private" };
export const SUPERGROUP_ID = -1_001_557_000_001;

const FAULTS = {
  revoked: [401, "Unauthorized"],
  blocked: [403, "Forbidden: bot was blocked by the user"],
  webhook: [
    409,
    "Conflict: can't use getUpdates method while webhook is active; use deleteWebhook to delete the webhook first",
  ],
  rateLimit: [429, "Too Many Requests: retry after 600", { retry_after: 600 }],
  tooLong: [400, "Bad Request: message is too long"],
  noRights: [400, "Bad Request: not enough rights to send text messages to the chat"],
  noChat: [400, "Bad Request: chat not found"],
  topicClosed: [400, "Bad Request: TOPIC_CLOSED"],
  migrated: [
    400,
    "Bad Request: group chat was upgraded to a supergroup chat",
    { migrate_to_chat_id: SUPERGROUP_ID },
  ],
};

export async function startTelegram() {
  let updates = [];
  let lastUpdate = 0;
  /** `fault` is one of FAULTS, or "outage". `tries` counts the messages that were asked for, sent or not. */
  const telegram = { messages: [], tries: 0, fault: undefined };
  const server = createServer(async (req, res) => {
    const [, token, method] = /^\/bot(.*)\/(\w+)$/.exec(req.url);
    const body = await json(req);
    const answer = (status, reply) =>
      res.writeHead(status, { "Content-Type": "application/json" }).end(JSON.stringify(reply));
    if (method === "sendMessage") telegram.tries++;
    telegram.lastToken = token;
    if (telegram.fault === "outage") return res.writeHead(502).end("<html>502 Bad Gateway</html>");
    // Only the old id of a migrated group fails.
    const chosen = telegram.fault === "migrated" && body.chat_id !== CHAT.id ? undefined : telegram.fault;
    const fault = FAULTS[!BOTS[token] ? "revoked" : body.text?.length > 4096 ? "tooLong" : chosen];
    if (fault)
      return answer(fault[0], {
        ok: false,
        error_code: fault[0],
        description: fault[1],
        parameters: fault[2],
      });
    if (method === "sendMessage") telegram.messages.push(body);
    updates = updates.filter(({ update_id }) => update_id >= (body.offset ?? 0));
    const results = {
      getMe: { id: 7_123_456_789, is_bot: true, username: BOTS[token] },
      getUpdates: updates.slice(0, 100),
    };
    answer(200, { ok: true, result: results[method] ?? { message_id: telegram.messages.length } });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(telegram, {
    url: `http://127.0.0.1:${server.address().port}`,
    /** Someone writes to the bot. */
    write: (text, chat = CHAT) => updates.push({ update_id: ++lastUpdate, message: { text, chat } }),
    /** The texts since it was last asked. */
    take: () => telegram.messages.splice(0).map(({ text }) => text),
    stop: () => server.close().closeAllConnections(),
  });
}

/** Through the panel, as an owner does. */
export async function connectTelegram(panel, telegram, hour = "9") {
  const { text } = await panel.follow(
    await panel.post("/admin/settings/telegram", { token: BOT_TOKEN, hour }),
  );
  telegram.write(`/start ${/start=(\w+)/.exec(text)[1]}`);
  return panel.get("/admin/settings/telegram");
}
