import { redirect } from "react-router";
import { describeGame } from "~/features/ai/describe.server";
import { AI_MESSAGES } from "~/features/ai/messages";
import { findEntryBySymbol } from "~/features/catalogue/catalogue.server";
import { coverOfEmbed } from "~/features/catalogue/hosts";
import { symbolNamedBy } from "~/features/catalogue/symbols";
import { symbolsIn } from "~/features/catalogue/symbols.server";
import { fieldsFromSymbol, valuesOfSymbol } from "~/features/games/admin/by-symbol.server";
import { bringBack, GAME_FORM, typedSymbolOf, type GameValues } from "~/features/games/admin/game-form";
import { GameForm } from "~/features/games/admin/GameForm";
import { marksOfGame } from "~/features/games/admin/table.server";
import { listCategories } from "~/features/games/categories/categories.server";
import { localCovers } from "~/features/games/covers.server";
import { GAME, GAME_FIELDS } from "~/features/games/game";
import { getGame } from "~/features/games/games.server";
import { GAME_MESSAGES } from "~/features/games/messages";
import { suggestProviders } from "~/features/games/providers.server";
import { changeGame, createGame } from "~/features/games/store.server";
import { asTyped } from "~/features/items/form";
import { whyUnsafe } from "~/features/transfer/unsafe-frames.server";
import { parseFields } from "~/lib/http/body.server";
import { fieldError } from "~/lib/http/errors";
import { failWith } from "~/lib/http/refusal.server";
import { changeSearch, searchTerm } from "~/lib/http/search-params";
import { textOf, valuesIn } from "~/lib/input/form";
import { newId } from "~/lib/runtime/random.server";
import { settings } from "~/lib/runtime/settings.server";
import { editAction, loadForm } from "../shell/edit.server";
import { saveItem } from "../shell/items.server";
import { isAfterActionContext } from "../shell/session.server";
import type { Route } from "./+types/game-dialog";

/** The picker's game, or the words that found none there. Those are a title, unless they are a code. */
function pickedIn(query: URLSearchParams) {
  const words = searchTerm(query.get("words"));
  const symbol = findEntryBySymbol(query.get("pick") ?? "")?.symbol ?? symbolNamedBy(words);
  if (symbol) return valuesOfSymbol(symbol);
  return words ? valuesIn(GAME_FORM, asTyped(GAME_FIELDS, { title: words })) : undefined;
}

export async function loader(args: Route.LoaderArgs) {
  const { id } = args.params;
  const query = args.url.searchParams;
  const isOpening =
    !args.context.get(isAfterActionContext) && args.request.headers.get("Accept")?.includes("text/html");
  // Without scripts, Back from the picker requests this address again, so it needs the draft's id from the start.
  if (isOpening && !query.has("draft")) throw redirect(changeSearch(query, { draft: newId() }));

  const loadStored = async () =>
    asTyped(
      GAME_FIELDS,
      id ? await getGame(id, { withHidden: true }).catch(failWith(GAME_MESSAGES.loadFailed)) : {},
    );
  const picked = await pickedIn(query);
  return {
    state: await loadForm(args, GAME_FORM, loadStored),
    picked: picked && { ...picked, at: Number(query.get("at")) || 1 },
    hosts: { game: settings.GAME_HOST, cover: settings.COVER_HOST },
    localCovers: localCovers(),
    categories: await listCategories(),
    providers: await suggestProviders(),
    marks: id ? await marksOfGame(id) : undefined,
  };
}

async function describe({ title, description, written, original, generated }: GameValues, stop: AbortSignal) {
  if (!title.trim()) throw fieldError("title", AI_MESSAGES.needsName);
  const text = await describeGame({ gameName: title }, stop);
  // Generating again replaces only the AI's text, and 'Geri al' still restores the operator's.
  const isOwn = description.trim() !== "" && description !== generated;
  return {
    description: text,
    generated: text,
    ...(isOwn && { written: description, original: original || written }),
  };
}

/** As in an import, a casino's link or one visit's address gives way to the provider's own, if it has a game's code. */
function symbolIn(values: GameValues, form: FormData) {
  const opened = valuesIn(GAME_FORM, parseFields(textOf(form, "base")) ?? {}).iframeUrl;
  const typed = values.iframeUrl.trim();
  return typed !== opened && whyUnsafe(typed) ? symbolsIn(typed)[0] : typedSymbolOf(values, opened);
}

export const action = editAction(
  GAME_FORM,
  async (sent) => {
    const { request, params, form, intent, values, keep, toDialog } = sent;
    if (intent === "pick") return toDialog("pick", { draft: await keep(), game: params.id });
    if (intent === "describe") return describe(values, request.signal);
    if (intent === "undescribe")
      return { description: values.written, written: values.original, original: "" };
    if (intent === "bringBack") return bringBack(values);
    if (intent) return {};
    const symbol = symbolIn(values, form);
    if (symbol) Object.assign(values, await fieldsFromSymbol(values, symbol));
    values.coverUrl = values.coverUrl.trim() || coverOfEmbed(values.iframeUrl);
    return saveItem(sent, GAME, { create: createGame, change: changeGame });
  },
  { field: "coverUrl", use: "cover" },
);

export default function GameDialog({ loaderData, params }: Route.ComponentProps) {
  return <GameForm id={params.id} {...loaderData} />;
}
