import { Outlet } from "react-router";
import { listAdmins } from "~/features/admins/admins.server";
import { describeAiService } from "~/features/ai/service.server";
import { backupFaults } from "~/features/backups/backup.server";
import { unlessRefused } from "~/lib/http/refusal";
import type { Route } from "./+types/owner";
import { onlyOwners } from "./session.server";

/** Everything inside this layout is the owner's alone: 'Ayarlar', with its accounts and its backup. */
export const middleware: Route.MiddlewareFunction[] = [onlyOwners];

/** What 'Ayarlar' shows beside its form. It is read apart from that, so that it can change under what is typed. */
export const loader = async () => ({
  admins: await listAdmins(),
  backupFault: backupFaults.download,
  ai: await describeAiService(),
});

export const shouldRevalidate = unlessRefused;

export default function OwnerOnly() {
  return <Outlet />;
}
