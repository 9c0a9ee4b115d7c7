import { inTurn } from "~/lib/runtime/in-turn.server";

/** So that only one file at a time, read or written, has its rows in memory. */
export const queue = inTurn(4, "başka bir dosya işleniyor");
