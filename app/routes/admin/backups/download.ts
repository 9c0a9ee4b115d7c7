import { createReadableStreamFromReadable } from "@react-router/node";
import { redirect } from "react-router";
import { downloadNameOf } from "~/features/backups/backup";
import { recordBackupFault, streamBackup } from "~/features/backups/backup.server";
import { callerContext } from "~/lib/http/caller.server";
import { MESSAGES } from "~/lib/http/messages";
import { SCREENS } from "~/lib/http/screens";
import { sessionContext } from "../shell/session.server";
import type { Route } from "./+types/download";
import { mayDownload } from "./download-right.server";

export async function loader({ context }: Route.LoaderArgs) {
  // Nobody would read the response to a HEAD or a prefetch.
  if (context.get(callerContext).isAutomatic) return new Response(null, { status: 204 });
  if (!mayDownload(context.get(sessionContext))) return redirect(`${SCREENS.backup.path}/download`, 303);
  try {
    const { size, contents, stream } = await streamBackup();
    return new Response(createReadableStreamFromReadable(stream), {
      headers: {
        "Content-Type": "application/gzip",
        "Content-Length": String(size),
        "Content-Disposition": `attachment; filename="${downloadNameOf(contents)}"`,
      },
    });
  } catch (error) {
    recordBackupFault("download", error);
    return redirect(SCREENS.backup.path, 303);
  }
}

export const action = () =>
  new Response(MESSAGES.methodNotAllowed, { status: 405, headers: { Allow: "GET" } });
