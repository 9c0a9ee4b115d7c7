// An authenticator app. Its codes are oathtool's, so they don't depend on the library that Makara uses.
import { execFileSync } from "node:child_process";
import { PROOF } from "./panel.js";

export const codeAt = (secret, instant) =>
  execFileSync(
    "oathtool",
    ["--totp", "--base32", `--now=@${Math.floor(Date.parse(instant) / 1000)}`, secret],
    { encoding: "utf8" },
  ).trim();

export const SECOND_STEP = "/admin/account/second-step";

export const codesIn = ({ words }) => words.match(/\b\w{4}-\w{4}-\w{4}\b/g);

/** Presses 'Kaydettim' under the codes of that page. */
export const confirmCodes = (panel, { text }) =>
  panel.post(SECOND_STEP, { step: "confirm", seed: /name="seed" value="([^"]+)"/.exec(text)[1] });

/** Turns the second step on, and confirms its codes. `now` is the server's clock. */
export async function turnOnSecondStep(panel, now, proof = PROOF) {
  const [, secret] = /otpauth:[^"]*secret=(\w+)/.exec((await panel.get(SECOND_STEP)).text);
  await panel.post(SECOND_STEP, { ...proof, code: codeAt(secret, now) });
  const shown = await panel.get(SECOND_STEP);
  await confirmCodes(panel, shown);
  return { secret, recovery: codesIn(shown) };
}
