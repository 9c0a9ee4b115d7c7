import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { readForm, readJson, readUploadForm } from "./body.server";

let minute = 0;
beforeEach(() => vi.useFakeTimers({ now: ++minute * 60_000, toFake: ["Date"] }));
afterEach(() => vi.useRealTimers());

const post = (body, type = "application/x-www-form-urlencoded") =>
  new Request("http://a/", { method: "POST", body, duplex: "half", headers: { "Content-Type": type } });
const login = () => readJson(post('{"username":"a"}'), "anonymous");
const long = `typed=${"x".repeat(250_000)}`;

test("anonymous clients share 4 MB a minute for long bodies, and a login or an admin needs none of it", async () => {
  for (let count = 0; count < 16; count++) await readForm(post(long), "anonymous");
  await expect(readForm(post(long), "anonymous")).rejects.toMatchObject({ status: 429 });
  expect(await login()).toEqual({ username: "a" });
  expect((await readForm(post(long))).has("typed")).toBe(true);

  const part = (disposition, text) =>
    `--b\r\nContent-Disposition: form-data; ${disposition}\r\n\r\n${text}\r\n`;
  const withFile = part('name="title"', "Yazılan") + part('name="image"; filename="a"', long);
  const resent = await readUploadForm(post(withFile, "multipart/form-data; boundary=b"), "anonymous");
  expect(resent.get("title")).toBe("Yazılan");

  vi.setSystemTime(Date.now() + 60_000 * 100);
  expect((await readForm(post(long), "anonymous")).has("typed")).toBe(true);
});

test("of more than a hundred bodies that never end, the oldest make way", async () => {
  const statuses = [];
  for (let count = 0; count < 105; count++)
    readJson(post(new ReadableStream()), "anonymous").catch(({ status }) => statuses.push([count, status]));
  expect(await login()).toEqual({ username: "a" });
  expect(statuses).toEqual([0, 1, 2, 3, 4, 5].map((count) => [count, 429]));
});

test("a form of more than a thousand fields is refused", async () => {
  expect([...(await readForm(post("a&".repeat(999))))]).toHaveLength(999);
  await expect(readForm(post("a&".repeat(100_000)))).rejects.toThrow("Form okunamadı");
});
