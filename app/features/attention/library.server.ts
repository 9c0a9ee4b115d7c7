// What needs a person among games and articles.
import { gameDialog } from "~/features/games/admin/game-form";
import { troubledGames } from "~/features/games/admin/table.server";
import { countUndescribed, whyAiGaveUp } from "~/features/jobs/describer.server";
import { findIllustrated } from "~/features/jobs/links/articles.server";
import { FAULT_WORDS } from "~/features/links/mark";
import { findMarks, selectFaults } from "~/features/links/marks.server";
import { MESSAGES } from "~/lib/http/messages";
import { SCREENS, screenUrl } from "~/lib/http/screens";
import { formatNumber } from "~/lib/input/format";
import { remembered } from "~/lib/runtime/freshness.server";
import type { Asked, Concern } from "./concern";

/** More of one kind share a line. */
const MAX_LINES = 5;

const editGame = (id: string) => `${SCREENS.dashboard.path}/games/${gameDialog(id)}`;

// Each of these reads every game. Plays don't outdate them, so their order may be a little old.
const markedGames = remembered(["games", "marks"], () => troubledGames("broken").execute());
const plainHttpGames = remembered("games", () =>
  troubledGames("plainHttp").clearSelect().select(["id", "title"]).execute(),
);

export async function brokenGames(): Promise<Concern[]> {
  const [marked, reported] = [await markedGames(), await troubledGames("reported").execute()];
  const all = new Map(
    [...marked.map((game) => ({ ...game, reports: 0 })), ...reported].map((game) => [game.id, game]),
  );
  const games = [...all.values()].sort((a, b) => b.plays - a.plays);
  const first = games.slice(0, MAX_LINES);
  const markOf = await findMarks(first.flatMap((game) => [game.iframe_url, game.cover_url]));
  const lines = first.map(({ id, title, reports, iframe_url, cover_url }): Concern => {
    const [embed, cover] = [markOf("embed", iframe_url), markOf("picture", cover_url)];
    const faults = [
      reports > 0 && `açılmadığı ${formatNumber(reports)} kez bildirildi`,
      embed && `adresi ${FAULT_WORDS[embed.fault]}`,
      cover && `kapağı ${FAULT_WORDS[cover.fault]}`,
    ];
    const text = `"${title}" oyununun ${faults.filter(Boolean).join(", ")}.`;
    const game = reports > 0 || embed ? { id, title, isReported: reports > 0 } : undefined;
    return { key: `game ${id}`, level: "broken", text, to: editGame(id), game };
  });
  const rest = games.slice(MAX_LINES);
  if (rest.length === 0) return lines;
  const to = screenUrl("games", {
    only: rest.some(({ reports }) => reports > 0) ? "reported" : "broken",
    gameSort: "desc",
  });
  return [
    ...lines,
    {
      key: "games",
      level: "broken",
      text: `Daha az oynanan ${formatNumber(rest.length)} oyunda daha bildirim ya da bozuk adres var.`,
      to,
    },
  ];
}

export async function blockedGames({ isHttps }: Asked): Promise<Concern[]> {
  const games = isHttps ? await plainHttpGames() : [];
  if (!games[0]) return [];
  const names =
    games
      .slice(0, MAX_LINES)
      .map(({ title }) => title)
      .join(", ") + (games.length > MAX_LINES ? "…" : "");
  const text = `${MESSAGES.mixedContent} ${formatNumber(games.length)} oyunda böyle bir adres var: ${names}`;
  return [{ key: "plainHttp", level: "broken", text, to: editGame(games[0].id) }];
}

const EDITORS: Record<string, (id: string) => string> = {
  game: editGame,
  page: (id) => `${SCREENS.pages.path}/edit/${id}`,
  category: (slug) => `${SCREENS.categories.path}/edit/${slug}`,
  site: () => SCREENS.site.path,
};

/** A mark whose picture has left its article is passed over. */
export const deadArticlePictures = remembered(["marks", "games", "pages", "categories", "site"], async () => {
  const marks = await selectFaults().where("role", "=", "inArticle").execute();
  const lines: Concern[] = [];
  for (const place of new Set(marks.map(({ place }) => place ?? ""))) {
    const article = await findIllustrated(place);
    const dead = marks.filter(({ address }) => article?.pictures.includes(address));
    if (!article || !dead[0]) continue;
    const what =
      dead.length > 1
        ? `${formatNumber(dead.length)} resim açılmıyor`
        : `bir resim ${FAULT_WORDS[dead[0].fault]}`;
    const [text, to] = [`"${article.title}" yazısındaki ${what}.`, EDITORS[article.kind]?.(article.id)];
    if (
      lines.push({
        key: `article ${place}`,
        level: "broken",
        text,
        to,
        isOwners: article.kind === "site",
      }) === MAX_LINES
    )
      break;
  }
  return lines;
});

export async function missingDescriptions(): Promise<Concern[]> {
  const fault = await whyAiGaveUp();
  const count = fault ? await countUndescribed() : 0;
  if (!fault || count === 0) return [];
  const text = `Yapay zekâ servisi durduğu için ${formatNumber(count)} oyunun açıklaması yok (${fault.message}).`;
  return [
    { key: "ai", level: "broken", text, to: `${SCREENS.games.path}/describe`, isOwners: fault.needsOwner },
  ];
}
