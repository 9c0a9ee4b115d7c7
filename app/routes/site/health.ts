import { checkDatabase } from "~/features/settings/site.server";
import { endpoint, success } from "~/lib/http/api.server";

export const loader = endpoint({
  async GET() {
    await checkDatabase();
    return success({ database: "ok" });
  },
});
export const action = loader;
