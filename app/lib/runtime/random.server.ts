import { randomBytes } from "node:crypto";

/** Random rather than counted, so that an id is not given out again even after a restore. */
export const newId = () => randomBytes(8).toString("hex");

export const newToken = () => randomBytes(32).toString("hex");
