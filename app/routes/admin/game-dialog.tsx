import { findDraft, saveDraft } from "~/features/admins/drafts.server";
import { describeGame } from "~/features/ai/describe.server";
import { AI_MESSAGES } from "~/features/ai/messages";
import { findEntryBySymbol, gameOfEntry } from "~/features/catalogue/catalogue.server";
import {
  EMPTY_GAME,
  PICKER_FAILED,
  readGameForm,
  type GameDraft,
  type GameValues,
} from "~/features/games/admin/game-form";
import { GameForm } from "~/features/games/admin/GameForm";
import { localCovers } from "~/features/games/covers.server";
import { GAME_MESSAGES } from "~/features/games/game";
import { createGame, getGame, updateGame } from "~/features/games/games.server";
import { fieldError } from "~/lib/errors";
import { isChecked, textOf } from "~/lib/form";
import { sendWithPicture } from "~/lib/pictures";
import { newId } from "~/lib/random.server";
import { unlessRefused } from "~/lib/refusal";
import { failWith } from "~/lib/refusal.server";
import { settings } from "~/lib/settings.server";
import type { Route } from "./+types/game-dialog";
import { once, panelOf } from "./action.server";
import { editAction } from "./edit.server";

function alertFor(form: FormData, id?: string) {
  const intent = textOf(form, "intent");
  if (intent === "describe") return textOf(form, "title").trim() ? AI_MESSAGES.failed : "";
  if (intent === "pick") return PICKER_FAILED;
  return id ? GAME_MESSAGES.updateFailed : GAME_MESSAGES.addFailed;
}

export async function loader(args: Route.LoaderArgs) {
  const [{ id }, { query }] = [args.params, panelOf(args)];
  const stored = id
    ? await getGame(id, { withHidden: true }).catch(failWith(GAME_MESSAGES.loadFailed))
    : EMPTY_GAME;
  const draft = await findDraft<Partial<GameDraft>>(query.get("draft"));
  const picked = findEntryBySymbol(query.get("pick") ?? "");
  const initial: GameValues = { ...stored, ...draft?.values, ...(picked && gameOfEntry(picked)) };
  const hosts = { game: settings.GAME_HOST, cover: settings.COVER_HOST };
  return {
    formId: newId(),
    initial,
    hosts,
    localCovers: localCovers(),
    hadNoDescription: !stored.description,
  };
}

export function action(args: Route.ActionArgs) {
  const { id } = args.params;
  const { actor, toDashboard, toDialog } = panelOf(args);
  return editAction(args.request, {
    read: readGameForm,
    picture: { field: "coverUrl", use: "cover" },
    alertFor: (form) => alertFor(form, id),
    async work(values, form) {
      const intent = textOf(form, "intent");
      if (intent === "pick") return toDialog("games/pick", { draft: await saveDraft({ id, values }) });
      if (intent === "describe") {
        if (!values.title.trim()) throw fieldError("title", AI_MESSAGES.needsName);
        return { description: await describeGame({ gameName: values.title }, args.request.signal) };
      }
      if (intent) return {};

      const changes: Partial<GameValues> = { ...values };
      // A job may have written one since the dialog was opened.
      if (!values.description && isChecked(form, "hadNoDescription")) delete changes.description;
      await (id ? updateGame(actor, id, changes) : once(form, () => createGame(actor, values)));
      return toDashboard(id ? "Oyun güncellendi" : "Oyun eklendi");
    },
  });
}

export async function clientAction({ request, params, serverAction }: Route.ClientActionArgs) {
  const form = await request.clone().formData();
  return sendWithPicture(form, serverAction, alertFor(form, params.id));
}

export const shouldRevalidate = unlessRefused;

export default function GameDialog({ loaderData, actionData, params }: Route.ComponentProps) {
  const initial = actionData?.values ?? loaderData.initial;
  return (
    <GameForm key={params.id} isNew={!params.id} {...loaderData} initial={initial} outcome={actionData} />
  );
}
