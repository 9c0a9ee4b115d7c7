import { redirect, useLocation } from "react-router";
import { findDraft } from "~/features/admins/drafts.server";
import { describeGame } from "~/features/ai/describe.server";
import { AI_MESSAGES } from "~/features/ai/messages";
import { findEntryBySymbol, gameOfEntry, type CatalogueEntry } from "~/features/catalogue/catalogue.server";
import { NOTHING_KNOWN } from "~/features/catalogue/facts";
import { PICKER_FAILED, readGameForm, valuesOfGame, type GameValues } from "~/features/games/admin/game-form";
import { GameForm } from "~/features/games/admin/GameForm";
import { marksOfGame, titlesOf } from "~/features/games/admin/table.server";
import { listCategories } from "~/features/games/categories/categories.server";
import { localCovers } from "~/features/games/covers.server";
import { GAME_MESSAGES } from "~/features/games/game";
import { changeGames, createGame, getGame } from "~/features/games/games.server";
import { isOwnPicture } from "~/lib/input/addresses";
import { fieldError } from "~/lib/http/errors";
import { textOf } from "~/lib/input/form";
import type { FormState } from "~/lib/input/form-state";
import { sendWithPicture } from "~/lib/input/pictures";
import { newId } from "~/lib/runtime/random.server";
import { unlessAnswered } from "~/lib/http/refusal";
import { failWith } from "~/lib/http/refusal.server";
import { changeSearch } from "~/lib/http/search-params";
import { settings } from "~/lib/runtime/settings.server";
import type { Route } from "./+types/game-dialog";
import { once, panelOf } from "./action.server";
import { editAction, loadForm, sentContext } from "./edit.server";
import { deletedSince } from "./notices.server";

function alertFor(form: FormData, id?: string) {
  const intent = textOf(form, "intent");
  if (intent === "describe") return textOf(form, "title").trim() ? AI_MESSAGES.failed : "";
  if (intent === "pick") return PICKER_FAILED;
  return id ? GAME_MESSAGES.updateFailed : GAME_MESSAGES.addFailed;
}

/** A picked game fills in the title, both addresses, its categories and its facts, except a cover that was uploaded in this form. */
function withPicked({ base, values }: FormState<GameValues>, entry: CatalogueEntry) {
  const isOwnCover = values.coverUrl !== base?.coverUrl && isOwnPicture(values.coverUrl);
  const known = Object.entries(valuesOfGame(entry.known)).filter(([name]) => name in entry.known);
  return {
    ...values,
    ...Object.fromEntries(known),
    ...gameOfEntry(entry),
    ...(isOwnCover && { coverUrl: values.coverUrl }),
  };
}

export async function loader(args: Route.LoaderArgs) {
  const [{ id }, { query, dashboard }] = [args.params, panelOf(args)];
  const isAnswer = args.context.get(sentContext) !== null;
  // Without scripts, Back from the picker asks for this same address, so it has to name the draft from the start.
  if (!isAnswer && !query.has("draft") && args.request.headers.get("Accept")?.includes("text/html"))
    throw redirect(changeSearch(query, { draft: newId() }));

  const loadStored = async () =>
    valuesOfGame(id ? await getGame(id, { withHidden: true }).catch(failWith(GAME_MESSAGES.loadFailed)) : {});
  const state = await loadForm(args, readGameForm, loadStored, dashboard);
  // A pick is for the draft as the picker saw it. A later draft has that pick in it, and what was typed since.
  const picked = findEntryBySymbol(query.get("pick") ?? "");
  const isPickNew =
    !isAnswer && (!query.has("at") || query.get("at") === (await findDraft(state.formId))?.savedAt);
  return {
    state: picked && isPickNew ? { ...state, values: withPicked(state, picked) } : state,
    hosts: { game: settings.GAME_HOST, cover: settings.COVER_HOST },
    localCovers: localCovers(),
    categories: await listCategories(),
    marks: id ? await marksOfGame(id) : undefined,
  };
}

async function describe({ title, description, written, original, generated }: GameValues, stop: AbortSignal) {
  if (!title.trim()) throw fieldError("title", AI_MESSAGES.needsName);
  const text = await describeGame({ gameName: title }, stop);
  // Asking again replaces only the AI's own text, and keeps the way back to the operator's.
  const isOwn = description.trim() !== "" && description !== generated;
  return {
    description: text,
    generated: text,
    ...(isOwn && { written: description, original: original || written }),
  };
}

/** What is left empty of these comes from the catalogue, if it knows the game. */
const withoutEmptyFacts = (values: GameValues) =>
  Object.fromEntries(
    Object.entries(values).filter(
      ([name, value]) => value !== "" || !(name in NOTHING_KNOWN || name === "categories"),
    ),
  );

export function action(args: Route.ActionArgs) {
  const { id } = args.params;
  const { actor, toDashboard, toDialog } = panelOf(args);
  return editAction(args, {
    read: readGameForm,
    picture: { field: "coverUrl", use: "cover" },
    alertFor: (form) => alertFor(form, id),
    async work({ form, intent, values, changesTo, keep }) {
      if (intent === "pick") return toDialog("games/pick", { draft: await keep(id) });
      if (intent === "describe") return describe(values, args.request.signal);
      if (intent === "undescribe")
        return { description: values.written, written: values.original, original: "" };
      if (intent) return {};
      if (id) {
        await changeGames(actor, [id], (game) => changesTo(valuesOfGame(game)));
        return toDashboard("Oyun güncellendi");
      }
      const { _id } = await once(form, () => createGame(actor, withoutEmptyFacts(values)));
      return toDashboard((await titlesOf([_id])).length > 0 ? "Oyun eklendi" : deletedSince("oyun"));
    },
  });
}

export async function clientAction({ request, params, serverAction }: Route.ClientActionArgs) {
  const form = await request.clone().formData();
  // The step of history that is left for the picker comes to name its draft, for Back to find.
  if (textOf(form, "intent") === "pick")
    history.replaceState(history.state, "", changeSearch(location.search, { draft: textOf(form, "formId") }));
  return sendWithPicture(form, serverAction, alertFor(form, params.id));
}

export const shouldRevalidate = unlessAnswered;

export default function GameDialog({ loaderData, actionData, params: { id } }: Route.ComponentProps) {
  return <GameForm key={id + useLocation().search} id={id} {...loaderData} outcome={actionData} />;
}
