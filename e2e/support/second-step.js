// An authenticator app. Its codes are oathtool's, so they don't depend on the library that Makara uses.
import { execFileSync } from "node:child_process";
import { PROOF } from "./panel.js";

export const codeAt = (secret, instant) =>
  execFileSync(
    "oathtool",
    ["--totp", "--base32", `--now=@${Math.floor(Date.parse(instant) / 1000)}`, secret],
    { encoding: "utf8" },
  ).trim();

/** Turns the second step on. `now` is the server's clock. */
export async function turnOnSecondStep(panel, now, proof = PROOF) {
  const [, secret] = /otpauth:[^"]*secret=(\w+)/.exec((await panel.get("/admin/account/second-step")).text);
  const { words } = await panel.post("/admin/account/second-step", { ...proof, code: codeAt(secret, now) });
  return { secret, recovery: words.match(/\b\w{4}-\w{4}-\w{4}\b/g) };
}
