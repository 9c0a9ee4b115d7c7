import Sqlite from "better-sqlite3";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { parseArgs } from "node:util";
import { storageFault } from "~db/write";
import { resetPassword } from "~/features/admins/admins.server";
import { CommandError } from "~/lib/http/errors";
import { loadSettings } from "~/lib/runtime/settings.server";
import { VERSION } from "~/lib/runtime/version.server";
import { backUp, restore } from "./backups";
import { check } from "./check";
import { makeNewFilesPrivate } from "./private-files";
import { serve } from "./serve";
import { openStore, requireDatabase } from "./store";
import { loginText } from "./welcome";

interface Command {
  summary: string;
  /** The name of its one argument, in brackets if that may be left out. */
  argument?: string;
  /** Each switch, without its dashes, and what it does. */
  flags?: Record<string, string>;
  run(argument: string, flags: Record<string, unknown>): Promise<void>;
}

const COMMANDS: Record<string, Command> = {
  serve: {
    summary: "Run the portal and its admin panel",
    run: () => serve({ loadBuild: () => import("virtual:react-router/server-build") }),
  },

  check: {
    summary: "Try this release on a copy of the database; the site stays up",
    run: async () => check(await import("virtual:react-router/server-build")),
  },

  backup: {
    summary: "Write the database and the pictures to a new .tar.gz file; the site stays up",
    argument: "FILE",
    run: backUp,
  },

  restore: {
    summary: "Replace the database and the pictures with a backup's; stop the server first",
    argument: "FILE",
    run: restore,
  },

  import: {
    summary: "Add the games in an .xlsx, CSV, TSV or JSON file, or a WordPress export",
    argument: "FILE",
    flags: {
      update: "Also change the games whose titles are known",
      "skip-bad": "Go on without the bad rows",
      "dry-run": "Say what would happen, and change no game",
    },
    // Loaded late, so that the server does without its parsers.
    run: async (path, flags) => (await import("./transfer")).importFile(path, flags),
  },

  export: {
    summary: "Write every game as CSV to standard output",
    flags: { xlsx: "Write an Excel workbook instead" },
    run: async (_, flags) => (await import("./transfer")).exportToOutput(flags),
  },

  "reset-password": {
    summary: "Give an account a new random password; with no NAME, the owner, and sign everyone out",
    argument: "[NAME]",
    async run(name) {
      requireDatabase();
      await openStore();
      console.log(loginText(await resetPassword(name)));
    },
  },
};

function helpText() {
  const row = (left: string, right: string) => `  ${left.padEnd(24)}${right}`;
  const rows = Object.entries(COMMANDS).flatMap(([name, { summary, argument = "", flags = {} }]) => [
    row(`${name} ${argument}`, summary),
    ...Object.entries(flags).map(([flag, meaning]) => row(`  --${flag}`, meaning)),
  ]);
  return [
    "Usage: makara COMMAND",
    "",
    ...rows,
    row("--version", "Print the number of this release"),
    "",
    "Settings come from the environment, or from .env in the working directory:",
    "  HOST, PORT, PUBLIC_URL, TRUST_PROXY, DATABASE_PATH, UPLOADS_DIR, ADMIN_USERNAME, ADMIN_PASSWORD,",
    "  STARTER_GAMES, OPENAI_API_KEY, OPENAI_BASE_URL, OPENAI_MODEL, GAME_HOST, COVER_HOST, COUNT_LIMIT,",
    "  ALLOW_PRIVATE_ADDRESSES, TELEGRAM_API_URL",
    "docs/hosting/settings.md explains each.",
  ].join("\n");
}

/** npm 12 skips the addon's build unless it is allowed, and a build fits one major version of Node. */
function requireSqliteAddon() {
  try {
    new Sqlite(":memory:").close();
  } catch (error) {
    const cause =
      (error as NodeJS.ErrnoException).code === "ERR_DLOPEN_FAILED"
        ? `was built for another Node or system than this one (Node ${process.versions.node})`
        : "is missing, because the install did not build it";
    const folder = dirname(createRequire(import.meta.url).resolve("better-sqlite3/package.json"));
    // Unlike `npm rebuild`, this is the same for every npm and every kind of install.
    throw new CommandError(`SQLite's addon ${cause}. Build it with: npm run install --prefix "${folder}"`);
  }
}

async function dispatch([name = "--help", ...args]: string[]) {
  if (name === "help" || [name, ...args].some((arg) => arg === "--help" || arg === "-h"))
    return console.log(helpText());
  if (name === "--version") return console.log(VERSION);
  const command = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  if (!command) throw new CommandError(`There is no command "${name}". See makara --help.`);

  const options = Object.fromEntries(
    Object.keys(command.flags ?? {}).map((flag) => [flag, { type: "boolean" as const }]),
  );
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const { argument = "" } = command;
  const hasRightArguments =
    positionals.length === 0 ? !/^\w/.test(argument) : positionals.length === 1 && argument;
  if (!hasRightArguments) throw new CommandError(`Usage: makara ${name} ${argument}`.trim());
  requireSqliteAddon();
  loadSettings();
  makeNewFilesPrivate();
  await command.run(positionals[0] ?? "", values);
}

const STORAGE_FAULTS = {
  locked: "Another program has locked the database. Close it, and try again.",
  full: "The disk is full. Make room, and try again.",
  broken: "A file can't be read or written. Check the disk's free space and the folder's permissions.",
};

/** Undefined for an unexpected error, which is then printed with its stack. */
function oneLineFor(error: unknown) {
  if (error instanceof CommandError) return error.message;
  // Node's first sentence names the flag; the rest is advice for programmers.
  if (error instanceof TypeError && "code" in error && String(error.code).startsWith("ERR_PARSE_ARGS"))
    return `${error.message.split(". ")[0]}. See makara --help.`;
  const fault = storageFault(error) ?? (error instanceof Error && "syscall" in error ? "broken" : undefined);
  return fault && `${STORAGE_FAULTS[fault]} (${(error as Error).message})`;
}

export async function runCommand(args: string[]) {
  try {
    await dispatch(args);
  } catch (error) {
    const line = oneLineFor(error);
    if (!line) throw error;
    console.error(`makara: ${line}`);
    process.exitCode = 1;
  }
}
