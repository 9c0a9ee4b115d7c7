// An article as visitors get it, with the cards of the games that it names.
import { renderToStaticMarkup } from "react-dom/server";
import { gameIdAt, gameIdsIn } from "~/features/articles/game-cards";
import { renderWithLead } from "~/features/articles/markdown";
import { findEntryOf } from "~/features/catalogue/catalogue.server";
import { Cover } from "~/features/games/Cover";
import { coversOf } from "~/features/games/covers.server";
import { factsInBrief } from "~/features/games/facts";
import { GAME_LABELS, type ListedGame } from "~/features/games/game";
import { findGamesBy, findUsedIds } from "~/features/games/games.server";
import { isShown } from "~/features/items/publishing";
import { watchSchedule } from "~/features/items/publishing.server";
import { pathOf } from "~/lib/http/paths";
import { slugify } from "~/lib/input/fold";
import type { Topic } from "~/lib/runtime/cache.server";
import { Credit } from "./game/Credit";
import type { SentArticle } from "./PageArticle";
import { isShownPage } from "./redirects.server";

/** Any more are plain links, so that no article makes megabytes. */
const MAX_CARDS = 100;

function GameCard({ game }: { game: ListedGame }) {
  return (
    <a href={pathOf("game", game._id)} data-card="">
      <Cover title={game.title} covers={coversOf(slugify(game.title), game.coverUrl)} />
      <span>
        <strong translate="no">{game.title}</strong>
        <small>{game.isClosed ? GAME_LABELS.isClosed : factsInBrief(game).join(" · ")}</small>
      </span>
      {!game.isClosed && <b>Oyna</b>}
    </a>
  );
}

/**
 * `host` is the site's. A game that is hidden or deleted leaves no trace, and an address that never was a game's stays
 * as it was typed. `topics` are those that the result depends on, besides the article's own.
 */
async function renderWithCards(text: string, host: string) {
  const named = gameIdsIn(text);
  if (named.length === 0) return { ...renderWithLead(text), topics: [] };

  await watchSchedule("games");
  const games = await findGamesBy("id", named);
  const usedIds = await findUsedIds(named);
  const shown: ListedGame[] = [];
  const { lead, rest } = renderWithLead(text, (address) => {
    const id = gameIdAt(address, host) ?? "";
    const game = games.get(id);
    if (!game || !isShown(game)) return usedIds.has(id) ? "" : undefined;
    const link = (
      <a href={pathOf("game", id)} data-line="">
        {game.title}
      </a>
    );
    return renderToStaticMarkup(shown.push(game) > MAX_CARDS ? link : <GameCard game={game} />);
  });
  const needsCredit = shown.some(({ title, iframeUrl }) => findEntryOf(title, iframeUrl));
  const credit = needsCredit ? renderToStaticMarkup(<Credit what="Oyunların bilgileri" />) : "";
  return { lead, rest: rest + credit, topics: ["games"] satisfies Topic[] };
}

const PLAIN_LINK = /<a href="(?:https?:\/\/([^/"]+))?(\/[\w/-]*)"/g;

/**
 * Links to pages that visitors can open get `data-page`, and the page's script opens those through the router. Any
 * other may be a file or an old address, which only the server can answer.
 */
export async function renderForVisitors(text: string, host: string) {
  const { lead, rest, topics } = await renderWithCards(text, host);
  const pages = new Set<string>();
  for (const path of new Set(Array.from((lead + rest).matchAll(PLAIN_LINK), ([, , path = ""]) => path)))
    if (await isShownPage(path)) pages.add(path);
  const marked = (html: string) =>
    html.replace(PLAIN_LINK, (link, ownHost = host, path: string) =>
      ownHost === host && pages.has(path) ? link.replace("<a ", "<a data-page ") : link,
    );
  return { lead: marked(lead), rest: marked(rest), topics };
}

/**
 * A document shows the article already, so its copy of the loader's data, which takes only enumerable properties, goes
 * without. `PageArticle` reads it from the page.
 */
export const toSend = (id: string, html: string, isDocument = false): SentArticle | undefined =>
  html ? Object.defineProperty({ id }, "html", { value: html, enumerable: !isDocument }) : undefined;
