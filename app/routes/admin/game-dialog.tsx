import { redirect } from "react-router";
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
import { storeFormPicture } from "~/features/uploads/pictures.server";
import { readUploadForm } from "~/lib/body.server";
import { fieldError } from "~/lib/errors";
import { isChecked, textOf } from "~/lib/form";
import { sendWithPicture } from "~/lib/pictures";
import { newId } from "~/lib/random.server";
import { unlessRefused } from "~/lib/refusal";
import { loadFailure, refusal } from "~/lib/refusal.server";
import { settings } from "~/lib/settings.server";
import { dashboardUrl } from "~/ui/panel/paths";
import type { Route } from "./+types/game-dialog";
import { redirectWithNotice } from "./notices.server";
import { once } from "./once.server";
import { sessionContext } from "./session.server";

function alertFor(form: FormData, id?: string) {
  const intent = textOf(form, "intent");
  if (intent === "describe") return AI_MESSAGES.failed;
  if (intent === "pick") return PICKER_FAILED;
  return id ? GAME_MESSAGES.updateFailed : GAME_MESSAGES.addFailed;
}

export async function loader({ request, params: { id } }: Route.LoaderArgs) {
  const { searchParams } = new URL(request.url);
  try {
    const stored = id ? await getGame(id, { withHidden: true }) : EMPTY_GAME;
    const draft = await findDraft<Partial<GameDraft>>(searchParams.get("draft"));
    const picked = findEntryBySymbol(searchParams.get("pick") ?? "");
    const values: GameValues = { ...stored, ...draft?.values, ...(picked && gameOfEntry(picked)) };
    const hosts = { game: settings.GAME_HOST, cover: settings.COVER_HOST };
    return {
      formId: newId(),
      values,
      hosts,
      localCovers: localCovers(),
      hadNoDescription: !stored.description,
    };
  } catch (error) {
    throw loadFailure(error, GAME_MESSAGES.loadFailed);
  }
}

export async function action({ request, context, params: { id } }: Route.ActionArgs) {
  const { search } = new URL(request.url);
  let typed: GameValues | undefined;
  const filledIn: Partial<GameValues> = {};
  const kept = () => ({
    values: typed && { ...typed, ...filledIn },
    filledIn,
  });

  // A refused file and a missing name are told in their own words alone.
  let alert = "";
  try {
    const form = await readUploadForm(request);
    typed = readGameForm(form);
    const coverUrl = await storeFormPicture(form, "cover");
    if (coverUrl) filledIn.coverUrl = coverUrl;
    const values = { ...typed, ...filledIn };
    const intent = textOf(form, "intent");
    if (intent === "describe" && !values.title.trim()) throw fieldError("title", AI_MESSAGES.needsName);

    alert = alertFor(form, id);
    if (intent === "pick") {
      const draft = await saveDraft({ id, values } satisfies GameDraft);
      return redirect(dashboardUrl(search, "games/pick", { draft }), 303);
    }
    if (intent === "describe")
      filledIn.description = await describeGame({ gameName: values.title }, request.signal);
    if (intent) return { ...kept(), error: undefined };

    const changes: Partial<GameValues> = { ...values };
    // A job may have written one since the dialog was opened.
    if (!values.description && isChecked(form, "hadNoDescription")) delete changes.description;
    const actor = context.get(sessionContext);
    await (id ? updateGame(actor, id, changes) : once(form, () => createGame(actor, values)));
    return redirectWithNotice(context, dashboardUrl(search), id ? "Oyun güncellendi" : "Oyun eklendi");
  } catch (error) {
    return refusal(error, alert, kept());
  }
}

export async function clientAction({ request, params, serverAction }: Route.ClientActionArgs) {
  const form = await request.clone().formData();
  return sendWithPicture(form, serverAction, alertFor(form, params.id));
}

export const shouldRevalidate = unlessRefused;

export default function GameDialog({ loaderData, actionData, params }: Route.ComponentProps) {
  return (
    <GameForm
      key={params.id}
      isNew={!params.id}
      formId={loaderData.formId}
      initial={actionData?.values ?? loaderData.values}
      hosts={loaderData.hosts}
      localCovers={loaderData.localCovers}
      hadNoDescription={loaderData.hadNoDescription}
      outcome={actionData}
    />
  );
}
