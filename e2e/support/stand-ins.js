// One loopback server that stands in for the game provider, the advertisers and the AI service.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import sharp from "sharp";

const GAME_PAGE = `<!doctype html><html lang="tr"><meta charset="utf-8"><title>Deneme oyunu</title>
<style>body{margin:0;height:100vh;display:grid;place-content:center;gap:24px;text-align:center;color:#fff;font:600 18px sans-serif;
background:radial-gradient(#4b2a8f,#160d33)}h1{margin:0;font-size:54px;letter-spacing:.3em}button{padding:14px 30px;border:0;border-radius:40px;font:inherit}</style>
<main style="display:contents"><h1>777</h1><p>Çevirme: <output>0</output></p>
<button onclick="document.querySelector('output').value++">Çevir</button>
<a href="/landing/escape" target="_top" style="color:#fff">Lobi</a></main>`;

export function picture(width, height, text = "", color = "#0f766e") {
  const label = `<text x="50%" y="54%" text-anchor="middle" font-family="sans-serif" font-weight="700" font-size="${width / 14}" fill="#fff">${text}</text>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><rect width="100%" height="100%" fill="${color}"/><circle cx="${width}" cy="0" r="${height * 0.8}" fill="#fff" opacity=".14"/>${label}</svg>`;
  return sharp(Buffer.from(svg));
}

/** Noise, which takes the 50 kB of one of the provider's covers. */
const heavyCover = () =>
  sharp({
    create: { width: 332, height: 332, channels: 3, noise: { type: "gaussian", mean: 128, sigma: 40 } },
  })
    .webp({ quality: 72 })
    .toBuffer();

/** For a file input. */
export const pngFile = async () => ({
  name: "a.png",
  mimeType: "image/png",
  buffer: await picture(90, 30).png().toBuffer(),
});

export const AI_KEY = "sk-test-0123456789abcdef";
export const AI_TEXT =
  "Renkli makaraları ve sürpriz dolu özellikleriyle bu demo, kısa bir molayı keyifli bir maceraya çeviriyor. Ücretsiz deneyin, temposunu ve havasını kendiniz keşfedin.";

const send = (res, status, body, headers) =>
  res.writeHead(status, { "Content-Type": "application/json", ...headers }).end(JSON.stringify(body));
const completion = (message, finish_reason = "stop") => ({
  id: "chatcmpl-1",
  object: "chat.completion",
  choices: [
    { index: 0, finish_reason, message: { role: "assistant", content: null, refusal: null, ...message } },
  ],
});

/** The ways in which the real service, and those compatible with it, answer. */
const AI_REPLIES = {
  mistral: (res, { max_completion_tokens: input }) =>
    input
      ? send(res, 422, {
          object: "error",
          message: {
            detail: [
              {
                type: "extra_forbidden",
                loc: ["body", "max_completion_tokens"],
                msg: "Extra inputs are not permitted",
                input,
              },
            ],
          },
          type: "invalid_request_error",
        })
      : AI_REPLIES.ok(res),
  ok: (res) => send(res, 200, completion({ content: AI_TEXT })),
  wrongKey: (res) =>
    send(res, 401, {
      error: {
        message: `Incorrect API key provided: ${AI_KEY}`,
        type: "invalid_request_error",
        code: "invalid_api_key",
      },
    }),
  quota: (res) =>
    send(res, 429, {
      error: { message: "Quota exceeded", type: "insufficient_quota", code: "insufficient_quota" },
    }),
  rateLimit: (res) =>
    send(
      res,
      429,
      { error: { message: "Rate limit reached", type: "requests", code: "rate_limit_exceeded" } },
      { "Retry-After": "1" },
    ),
  refusal: (res) => send(res, 200, completion({ refusal: "I can't help with that." })),
  empty: (res) => send(res, 200, completion({ content: " " })),
  noChoices: (res) => send(res, 200, { ...completion({}), choices: [] }),
  html: (res) => res.writeHead(200, { "Content-Type": "text/html" }).end("<h1>Welcome</h1>"),
  broken: (res) => send(res, 500, { error: { message: "The server had an error", type: "server_error" } }),
  geminiWrongKey: (res) =>
    send(res, 400, [
      {
        error: {
          code: 400,
          message: "API key not valid. Please pass a valid API key.",
          status: "INVALID_ARGUMENT",
        },
      },
    ]),
  deepSeekWrongModel: (res) =>
    send(res, 400, { error: { message: "Model Not Exist", code: "invalid_request_error" } }),
  openRouterWrongModel: (res) =>
    send(res, 400, { error: { message: "gpt-x is not a valid model ID", code: 400 } }),
  closedModel: (res) =>
    send(res, 403, { error: { message: "The project has no access to it", code: "model_not_found" } }),
  moderated: (res) =>
    send(res, 403, {
      error: { message: "The model requires moderation. Your input was flagged", code: 403 },
    }),
  closedRegion: (res) => send(res, 403, { error: { code: "unsupported_country_region_territory" } }),
  unexplained: (res) => res.writeHead(400).end(),
  errorInside200: (res) => send(res, 200, { error: { message: "Insufficient credits", code: 402 } }),
  onlyReasoning: (res) => send(res, 200, completion({ reasoning_content: "Hmm" }, "length")),
  unfinishedThought: (res) => send(res, 200, completion({ content: "<think>Hmm, bir" }, "length")),
  thought: (res) => send(res, 200, completion({ content: `<think>\nHmm\n</think>\n\n${AI_TEXT}` })),
  thoughtWithoutStart: (res) => send(res, 200, completion({ content: `Hmm</think>${AI_TEXT}` })),
  hang: () => {},
  stalledBody: (res) => res.writeHead(200, { "Content-Type": "application/json" }).write("{"),
};

export async function startStandIns() {
  const paths = [];
  /** `replies` are used up one for each request; then `reply` answers. */
  const ai = { requests: [], keys: [], replies: [], reply: "ok" };
  const pictures = new Map();

  const server = createServer(async (req, res) => {
    const { pathname, searchParams } = new URL(req.url, "http://127.0.0.1");
    paths.push(pathname);
    if (pathname === "/v1/chat/completions") {
      const request = await json(req).catch(() => undefined);
      ai.requests.push(request);
      ai.keys.push(req.headers.authorization);
      return AI_REPLIES[ai.replies.shift() ?? ai.reply](res, request);
    }
    const size = /(\d+)x(\d+)[^/]*\.webp$/.exec(pathname);
    if (size) {
      const [text, color] = [searchParams.get("text") ?? "", searchParams.get("color") ?? undefined];
      const [width, height, isHeavy] = [Number(size[1]), Number(size[2]), pathname.endsWith("_NB.webp")];
      const key = [width, height, text, color, isHeavy].join();
      if (!pictures.has(key))
        pictures.set(key, isHeavy ? heavyCover() : picture(width, height, text, color).webp().toBuffer());
      const bytes = await pictures.get(key);
      return res
        .writeHead(200, { "Content-Type": "image/webp", "Cache-Control": "max-age=86400" })
        .end(bytes);
    }
    const html = { "Content-Type": "text/html; charset=utf-8" };
    // As the provider sends a game on to another of its hosts.
    if (pathname === "/redirect") return res.writeHead(302, { Location: searchParams.get("to") }).end();
    if (pathname.startsWith("/game")) return res.writeHead(200, html).end(GAME_PAGE);
    if (pathname.startsWith("/landing"))
      return res.writeHead(200, html).end("<title>Reklamveren</title><h1>Reklamveren</h1>");
    res.writeHead(404).end();
  });
  const connections = [];
  server.on("connection", (socket) => connections.push(socket));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;

  return {
    url,
    paths,
    connections,
    ai,
    aiSettings: { OPENAI_API_KEY: AI_KEY, OPENAI_BASE_URL: `${url}/v1` },
    /** Fields for `addGame` and `addAd`. */
    game: (title, fields) => ({
      title,
      coverUrl: `${url}/200x200.webp`,
      iframeUrl: `${url}/game`,
      ...fields,
    }),
    banner: (name, fields) => ({
      name,
      adType: "horizontal",
      href: `${url}/landing`,
      imageUrl: `${url}/686x240.webp`,
      ...fields,
    }),
    square: (name, fields) => ({
      name,
      adType: "square",
      href: `${url}/landing`,
      imageUrl: `${url}/750x420.webp`,
      ...fields,
    }),
    stop() {
      server.closeAllConnections();
      server.close();
    },
  };
}
