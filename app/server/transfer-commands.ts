import type { Command } from "./command";

export const TRANSFER_COMMANDS: Record<string, Command> = {};
