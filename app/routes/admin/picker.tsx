import { findDraft } from "~/features/admins/drafts.server";
import { gameDialog, PICKER_FAILED, PICKER_FILTERS, type GameDraft } from "~/features/games/admin/game-form";
import { pickerPage } from "~/features/games/admin/picker.server";
import { PickerDialog } from "~/features/games/admin/PickerDialog";
import { loadFailure } from "~/lib/refusal.server";
import { oneOf, pageNumber, searchTerm } from "~/lib/search-params";
import type { Route } from "./+types/picker";

export async function loader({ request }: Route.LoaderArgs) {
  const params = new URL(request.url).searchParams;
  const search = searchTerm(params.get("search"));
  const filter = oneOf(PICKER_FILTERS, params.get("filter")) ?? "all";
  const draft = params.get("draft");
  try {
    const caller = gameDialog((await findDraft<GameDraft>(draft))?.id);
    const found = await pickerPage(search, filter, pageNumber(params.get("page")));
    return { ...found, search, filter, caller, draft: draft ?? undefined };
  } catch (error) {
    throw loadFailure(error, PICKER_FAILED);
  }
}

export default function PickGame({ loaderData }: Route.ComponentProps) {
  return <PickerDialog {...loaderData} />;
}
