// Firefox and WebKit from Debian, each with the few methods that e2e/try/engines.js needs.
import { spawn } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { ensureProgram } from "../../scripts/system-tools.js";
import { freePort } from "./ports.js";

/** Tries again until `attempt` gives something, as a page that is loading can't answer. */
export async function until(what, attempt) {
  let cause;
  for (const deadline = Date.now() + 30_000; Date.now() < deadline; await sleep(100)) {
    const result = await attempt().catch((error) => void (cause = error));
    if (result) return result;
  }
  throw new Error(`Waited in vain for ${what}`, { cause });
}

/** A proxy that doesn't exist, so that the browser reaches nothing but loopback. */
const deadProxyPort = await freePort();

export async function startFirefox() {
  const proxy = Object.fromEntries(
    ["http", "ssl"].flatMap((kind) => [
      [`network.proxy.${kind}`, "127.0.0.1"],
      [`network.proxy.${kind}_port`, deadProxyPort],
    ]),
  );
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: ensureProgram("firefox-esr"),
    defaultViewport: { width: 390, height: 664 },
    // Puppeteer turns the back-forward cache off, and Back is what this browser is here for.
    extraPrefsFirefox: { ...proxy, "network.proxy.type": 1, "fission.bfcacheInParent": true },
  });
  const page = await browser.newPage();
  return {
    version: await browser.version(),
    evaluate: (expression) => page.evaluate(expression),
    async click(selector) {
      await page.evaluate(
        (selector) => document.querySelector(selector).scrollIntoView({ block: "nearest" }),
        selector,
      );
      await page.click(selector);
    },
    type: (selector, text) => page.type(selector, text),
    stop: () => browser.close(),
  };
}

export async function startWebKit() {
  for (const [name, debianName] of [["xauth"], ["dbus-launch", "dbus-x11"]]) ensureProgram(name, debianName);
  const port = await freePort();
  const driver = spawn(
    ensureProgram("xvfb-run", "xvfb"),
    ["-a", ensureProgram("WebKitWebDriver", "webkit2gtk-driver"), `--port=${port}`],
    { detached: true, stdio: "ignore" },
  );
  process.on("exit", () => process.kill(-driver.pid));
  driver.unref();

  async function call(path, body, method = "POST") {
    const response = await fetch(`http://127.0.0.1:${port}/session${path}`, {
      method,
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(20_000),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  }
  const deadProxy = `127.0.0.1:${deadProxyPort}`;
  const proxy = { proxyType: "manual", httpProxy: deadProxy, sslProxy: deadProxy, noProxy: ["127.0.0.1"] };
  const { sessionId, capabilities } = await until("WebKit", () =>
    call("", { capabilities: { alwaysMatch: { proxy } } }),
  );
  const send = (path, body) => call(`/${sessionId}${path}`, body);
  const element = async (value) =>
    `/element/${Object.values(await send("/element", { using: "css selector", value }))[0]}`;
  // Its window goes no narrower than 447 px, which is still narrow enough to show the portal.
  await send("/window/rect", { width: 447, height: 720 });
  return {
    version: `WebKitGTK ${capabilities.browserVersion}`,
    evaluate: (expression) => send("/execute/sync", { script: `return ${expression}`, args: [] }),
    async click(selector) {
      // This driver doesn't wait for an element that has only just come on screen to be drawn.
      await send("/execute/async", {
        script: "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))",
        args: [],
      });
      await send(`${await element(selector)}/click`, {});
    },
    async type(selector, text) {
      const field = await element(selector);
      await send(`${field}/value`, { text });
      // It answers before the keys have arrived.
      await until(
        text,
        async () => (await call(`/${sessionId}${field}/property/value`, undefined, "GET")) === text,
      );
    },
    stop: () => call(`/${sessionId}`, undefined, "DELETE"),
  };
}
