import { fstatSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { GATE_WIDTH_PX } from "~/lib/constants";
import { settings } from "~/lib/runtime/settings.server";
import { VERSION } from "~/lib/runtime/version.server";

function networkAddress() {
  try {
    return Object.values(networkInterfaces())
      .flat()
      .find((entry) => entry?.family === "IPv4" && !entry.internal)?.address;
  } catch {
    // A hardened service may not list the interfaces.
    return undefined;
  }
}

const isEverywhere = () => ["0.0.0.0", "::"].includes(settings.HOST);

/** The server's address from its own computer. */
export function localUrl(port: number) {
  const { HOST } = settings;
  return `http://${isEverywhere() ? "127.0.0.1" : HOST.includes(":") ? `[${HOST}]` : HOST}:${port}`;
}

/** Where the portal is, and how to get a phone to it. */
export function welcomeText(port: number) {
  const { HOST, PUBLIC_URL } = settings;
  const local = localUrl(port);
  const site = PUBLIC_URL ?? local;
  const lines = [
    `Makara ${VERSION} is listening on ${local}`,
    `  Portal: ${site}/`,
    `  Panel:  ${site}/admin`,
    `The portal shows only in a window under ${GATE_WIDTH_PX} px wide: use a phone, or narrow the window.`,
  ];
  if (PUBLIC_URL) return lines.join("\n");

  const phoneUrl = `http://${networkAddress() ?? "<this computer's address>"}:${port}/`;
  const command = process.env.npm_lifecycle_event === "start" ? "npm start" : "makara serve";
  if (isEverywhere()) lines.push(`On a phone in the same network, open ${phoneUrl}`);
  else if (/^(127\.|::1$|localhost$)/.test(HOST)) {
    const start = `HOST=0.0.0.0 ${port === 3000 ? "" : `PORT=${port} `}${command}`;
    lines.push(
      "To reach it from a phone in the same network, stop it and run:",
      `  ${start}`,
      `Then open ${phoneUrl}`,
    );
  }
  return lines.join("\n");
}

export const loginText = ({ username, password }: { username: string; password: string }) =>
  `Sign in to the panel with these. The password is shown only this once.\n  Username: ${username}\n  Password: ${password}`;

/** systemd names the journal's stream by device and inode. A terminal can inherit the variable without the stream. */
function isOutputJournal() {
  if (!process.env.JOURNAL_STREAM) return false;
  const { dev, ino } = fstatSync(process.stdout.fd, { bigint: true });
  return process.env.JOURNAL_STREAM === `${dev}:${ino}`;
}

/** The journal would keep the password, for everyone who may read logs. */
export const firstLoginText: typeof loginText = (login) =>
  isOutputJournal()
    ? `The password of "${login.username}" is kept out of the journal. To get one, run this as the service's user in ${process.cwd()}:\n  makara reset-password`
    : loginText(login);
