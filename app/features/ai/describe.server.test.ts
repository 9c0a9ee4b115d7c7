import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { applySettings } from "~/lib/runtime/settings.server";
import { AI_KEY, AI_TEXT, startStandIns } from "../../../e2e/support/stand-ins.js";
import { describeWith } from "./describe.server";

let standIns;
const fetchText = (path = "/v1") =>
  describeWith({ aiAddress: standIns.url + path, aiModel: "a", apiKey: AI_KEY }, { gameName: "Wolf Gold" });
beforeEach(async () => {
  standIns = await startStandIns();
  applySettings(standIns.aiSettings);
});
afterEach(() => {
  standIns.stop();
  vi.useRealTimers();
  vi.restoreAllMocks();
});

test.each(["hang", "stalledBody"])("a %s is given up within 30 seconds", async (reply) => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  // Node's own runs on a timer that can't be faked.
  vi.spyOn(AbortSignal, "timeout").mockImplementation((ms) => {
    const controller = new AbortController();
    setTimeout(() => controller.abort(), ms);
    return controller.signal;
  });
  const fetched = vi.spyOn(globalThis, "fetch");
  standIns.ai.reply = reply;

  const outcome = fetchText().catch((error) => error);
  while (standIns.ai.requests.length === 0) await new Promise(setImmediate);
  if (reply === "stalledBody") await fetched.mock.results.at(-1).value;
  await vi.advanceTimersByTimeAsync(30_000);

  expect(await outcome).toMatchObject({ status: 502, message: "Yapay zekâ servisi zamanında yanıt vermedi" });
});

test("a service that refuses max_completion_tokens, as Mistral does, is asked with max_tokens", async () => {
  standIns.ai.reply = "mistral";
  expect(await fetchText()).toBe(AI_TEXT);
  expect(standIns.ai.requests.map(({ max_tokens }) => max_tokens)).toEqual([undefined, 2000]);
});

test("a service that drops the connection is told as unreachable", async () => {
  standIns.ai.reply = "hang";
  const outcome = fetchText().catch((error) => error);
  await expect.poll(() => standIns.ai.requests, { timeout: 30_000 }).toHaveLength(1);
  standIns.stop();
  expect((await outcome).message).toContain("bağlanılamadı");
});

test("an address at which there is no model names the settings to check", async () => {
  await expect(fetchText("/v0")).rejects.toThrow("OPENAI_MODEL ve OPENAI_BASE_URL");
  applySettings({});
  await expect(fetchText("/v0")).rejects.toThrow("'Model' ve 'Servis Adresi'");
});
