import { PickerDialog } from "~/features/catalogue/PickerDialog";
import { PICKER_FAILED, PICKER_FILTERS } from "~/features/catalogue/picker";
import { pickerPage } from "~/features/catalogue/picker.server";
import { gameDialog, type GameDraft } from "~/features/games/game-form";
import { findDraft } from "~/features/panel/drafts.server";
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
