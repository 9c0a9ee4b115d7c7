import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { startMakara } from "../support/makara.js";
import { openDashboard } from "../support/panel.js";
import { AI_KEY, AI_TEXT, startStandIns } from "../support/stand-ins.js";

let standIns, makara, dashboard;
beforeAll(async () => {
  standIns = await startStandIns();
  makara = await startMakara({ env: standIns.aiSettings });
  dashboard = await openDashboard(makara);
});
afterAll(async () => {
  await makara.stop();
  standIns.stop();
});

const describeVia = (server, body) => server.admin("POST", "/api/games/gpt-description", body);

test("our rules go first, then the name and the caller's prompt", async () => {
  const { body } = await describeVia(makara, { gameName: "Şeker Çılgınlığı", prompt: "Neşeli olsun" });
  expect(body).toEqual({ success: true, description: AI_TEXT });
  const [rules, request] = standIns.ai.requests.at(-1).messages;
  expect(rules).toEqual({
    role: "system",
    content: expect.stringMatching(/Türkçe.*150-200.*kazanç vaat etme/s),
  });
  expect(request).toEqual({
    role: "user",
    content: expect.stringMatching(/Şeker Çılgınlığı.*Neşeli olsun/s),
  });
});

test.each(["thought", "thoughtWithoutStart"])("a %s doesn't reach the description", async (reply) => {
  standIns.ai.replies.push(reply);
  expect((await describeVia(makara, { gameName: "Wolf Gold" })).body.description).toBe(AI_TEXT);
});

test("without a name nothing is asked", async () => {
  const asked = standIns.ai.requests.length;
  for (const body of [{}, { gameName: "  " }]) {
    expect(await describeVia(makara, body)).toMatchObject({
      status: 400,
      body: { error: "Açıklama oluşturmak için önce oyun adını girin." },
    });
  }
  expect(standIns.ai.requests).toHaveLength(asked);
});

test.each([
  ["wrongKey", "anahtarı kabul etmedi"],
  ["quota", "kotanız tükenmiş"],
  ["rateLimit", "istek sınırı aşıldı"],
  ["refusal", "yazmayı reddetti"],
  ["empty", "boş bir yanıt"],
  ["noChoices", "boş bir yanıt"],
  ["html", "API isteği başarısız oldu"],
  ["geminiWrongKey", "anahtarı kabul etmedi"],
  ["deepSeekWrongModel", "modeli bulamadı"],
  ["openRouterWrongModel", "modeli bulamadı"],
  ["closedModel", "modeli bulamadı"],
  ["moderated", "yazmayı reddetti"],
  ["closedRegion", "sunucunuzun ülkesinde"],
  ["unexplained", "OPENAI_MODEL ve OPENAI_API_KEY"],
  ["errorInside200", "kotanız tükenmiş"],
  ["onlyReasoning", "düşünmeye harcadı"],
  ["unfinishedThought", "düşünmeye harcadı"],
  ["broken", "API isteği başarısız oldu (500)"],
])("%s is told as such, after one try, and the key shows nowhere", async (reply, cause) => {
  const asked = standIns.ai.requests.length;
  standIns.ai.replies.push(reply, reply);
  const api = await describeVia(makara, { gameName: "Wolf Gold" });
  const page = await dashboard.post("/games/new", {
    intent: "describe",
    title: "Wolf Gold",
    description: "Eski metin",
  });

  expect(api).toMatchObject({ status: 502, body: { success: false, error: expect.stringContaining(cause) } });
  expect(page.words).toContain(`Açıklama oluşturulurken bir hata oluştu. ${api.body.error}`);
  expect(page.words).toContain("Eski metin");
  // A CDN would put its own page in the place of a 502.
  expect(page.status).toBe(503);
  expect(standIns.ai.requests).toHaveLength(asked + 2);
  expect(api.text + page.text + makara.output.stderr + makara.output.stdout).not.toContain(AI_KEY);
});

test("with no service set, the answer says how to set one", async () => {
  const bare = await startMakara();
  onTestFinished(() => bare.stop());
  const api = await describeVia(bare, { gameName: "Wolf Gold" });
  expect(api).toMatchObject({ status: 503, body: { error: expect.stringContaining("OPENAI_API_KEY") } });

  const panel = await openDashboard(bare);
  expect((await panel.post("/games/new", { intent: "describe", title: "Wolf Gold" })).words).toContain(
    api.body.error,
  );
  expect((await panel.get("/games/describe")).words).toContain(api.body.error);
  expect((await panel.post("/games/describe")).status).toBe(503);
});
