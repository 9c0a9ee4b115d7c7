import { findOldAddress } from "~/features/addresses/addresses.server";
import { ConfirmDialog } from "~/ui/panel/ConfirmDialog";
import { PANEL_LABELS } from "~/ui/panel/panel";
import { panelOf } from "../shell/action.server";
import type { Route } from "./+types/old-address-delete";

export async function loader(args: Route.LoaderArgs) {
  const address = args.url.searchParams.get("remove") ?? "";
  const target = await findOldAddress(address);
  if (!target) throw panelOf(args).toScreen();
  return { address, name: target.name };
}

export { action } from "./old-addresses";

export default function DeleteOldAddress({ loaderData: { address, name } }: Route.ComponentProps) {
  return (
    <ConfirmDialog
      title="Yönlendirmeyi Sil"
      question={`Bu adrese gelenler artık "${name}" sayfasına gitmeyecek. Silinen yönlendirme çöp kutusunda durmaz.`}
      submitLabel={PANEL_LABELS.delete}
      tone="danger"
      failure="Yönlendirme silinemedi"
    >
      <strong>{address}</strong>
      <input type="hidden" name="remove" value={address} />
    </ConfirmDialog>
  );
}
