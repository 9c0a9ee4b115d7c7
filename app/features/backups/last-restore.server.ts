import * as z from "zod";
import { serverState } from "~/features/state/state.server";

/** When this database was put in place by a restore, and the time of that backup's data. */
export const lastRestore = serverState("lastRestore", z.object({ at: z.number(), backupAt: z.number() }));
