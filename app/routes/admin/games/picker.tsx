import { findDraft } from "~/features/admins/drafts.server";
import { PICKER_FAILED, PICKER_FILTERS } from "~/features/games/admin/game-form";
import { pickerPage } from "~/features/games/admin/picker.server";
import { PickerDialog } from "~/features/games/admin/PickerDialog";
import { failWith } from "~/lib/http/refusal.server";
import { oneOf, pageNumber, searchTerm } from "~/lib/http/search-params";
import { panelOf } from "../shell/action.server";
import type { Route } from "./+types/picker";

export async function loader(args: Route.LoaderArgs) {
  const { query, toScreen } = panelOf(args);
  const search = searchTerm(query.get("search"));
  const filter = oneOf(PICKER_FILTERS, query.get("filter")) ?? "all";
  const draft = query.get("draft") ?? undefined;
  const game = query.get("game") ?? undefined;
  const [kept, found] = await Promise.all([
    findDraft(draft),
    pickerPage(search, filter, pageNumber(query.get("page"))),
  ]).catch(failWith(PICKER_FAILED));
  // Back leads here after the game has been saved, and there is nothing left to pick for.
  if (kept?.isDone) throw toScreen();
  return { ...found, search, filter, draft, game, at: Date.now() };
}

export default function PickGame({ loaderData }: Route.ComponentProps) {
  return <PickerDialog {...loaderData} />;
}
