import { backupFaults } from "~/features/backups/backup.server";
import { canStoreCounts } from "~/features/counts/probe.server";
import { endpoint, json, success } from "~/lib/http/api.server";

/** For an uptime monitor. Unlike /healthz, it fails while visitors are still served. */
export const loader = endpoint({
  async GET() {
    const counts = await canStoreCounts();
    const backsUp = !backupFaults.daily && !backupFaults.bucket;
    const data = { counting: counts ? "ok" : "failing", backups: backsUp ? "ok" : "failing" };
    if (counts && backsUp) return success(data);
    const error = !counts
      ? "Sayımlar kaydedilemiyor"
      : backupFaults.daily
        ? "Günlük yedek alınamıyor"
        : "Yedek uzak depoya gönderilemiyor";
    return json({ success: false, error, data }, { status: 503 });
  },
});
export const action = loader;
