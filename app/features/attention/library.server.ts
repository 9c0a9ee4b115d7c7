// The checks of games and articles.
import { db } from "~db/store";
import { fromLines } from "~db/tables";
import { gameDialog } from "~/features/games/admin/game-form";
import { troubledGames } from "~/features/games/admin/table.server";
import { countUndescribed, whyAiGaveUp } from "~/features/jobs/describer.server";
import { isUnderWay } from "~/features/jobs/job";
import { findArticleWithPictures } from "~/features/jobs/links/articles.server";
import { getLastCheck } from "~/features/jobs/links/check-links.server";
import { countUncopied } from "~/features/jobs/old-site.server";
import { jobProgress } from "~/features/jobs/runner.server";
import { FAULT_WORDS } from "~/features/links/mark";
import { findMarks, selectFaults } from "~/features/links/marks.server";
import { MESSAGES } from "~/lib/http/messages";
import { SCREENS, screenUrl } from "~/lib/http/screens";
import { formatNumber } from "~/lib/input/format";
import { cached } from "~/lib/runtime/cache.server";
import { lineIf, type Concern, type RequestFacts } from "./concern";

/** Further problems of the same kind share one line. */
const MAX_LINES = 5;

const editGame = (id: string) => `${SCREENS.dashboard.path}/games/${gameDialog(id)}`;

// Each of these reads every game. Plays don't invalidate them, so their order may be a little old.
const troubled = cached(["games", "marks"], async () => {
  const first = await troubledGames("troubled").limit(MAX_LINES).execute();
  const counted = troubledGames("troubled")
    .clearSelect()
    .clearOrderBy()
    .select(db.fn.countAll<number>().as("total"));
  return {
    first,
    total: first.length < MAX_LINES ? first.length : (await counted.executeTakeFirstOrThrow()).total,
  };
});
const plainHttpGames = cached(["games", "marks"], () =>
  troubledGames("plainHttp").clearSelect().select(["id", "title"]).execute(),
);

export async function brokenGames() {
  const { first, total } = await troubled();
  const markOf = await findMarks(first.flatMap((game) => [game.iframe_url, game.cover_url]));
  const lines = first.map(({ id, title, reports, iframe_url, cover_url }): Concern => {
    const embed = markOf("embed", iframe_url);
    const cover = markOf("picture", cover_url);
    const faults = [
      reports > 0 && `açılmadığı ${formatNumber(reports)} kez bildirildi`,
      embed && `adresi ${FAULT_WORDS[embed.fault]}`,
      cover && `kapağı ${FAULT_WORDS[cover.fault]}`,
    ];
    const text = `"${title}" oyununun ${faults.filter(Boolean).join(", ")}.`;
    const game = reports > 0 || embed ? { id, title, isReported: reports > 0 } : undefined;
    return { key: `game ${id}`, level: "broken", text, to: editGame(id), game };
  });
  if (total <= MAX_LINES) return lines;
  const text = `Daha az oynanan ${formatNumber(total - MAX_LINES)} oyunda daha bildirim ya da bozuk adres var.`;
  const to = screenUrl("games", { only: "broken" });
  return [...lines, ...lineIf("games", "broken", text, to)];
}

/** Nobody reads the log of a check that ran at night. */
export async function silentHosts() {
  const warning = (await getLastCheck())?.warning;
  return lineIf(
    "hosts",
    "broken",
    warning && `Son adres denetimi: ${warning}`,
    `${SCREENS.games.path}/check`,
  );
}

export async function blockedGames({ isHttps }: RequestFacts) {
  const games = isHttps ? await plainHttpGames() : [];
  if (!games[0]) return [];
  const titles = games.slice(0, MAX_LINES).map(({ title }) => title);
  const names = titles.join(", ") + (games.length > MAX_LINES ? "…" : "");
  const text = `${MESSAGES.mixedContent} ${formatNumber(games.length)} oyunda böyle bir adres var: ${names}`;
  return lineIf("plainHttp", "broken", text, editGame(games[0].id));
}

const EDITORS: Record<string, (id: string) => string> = {
  game: editGame,
  page: (id) => `${SCREENS.pages.path}/edit/${id}`,
  category: (slug) => `${SCREENS.categories.path}/edit/${slug}`,
  site: () => SCREENS.site.path,
};

/** Ignores marks of pictures that are no longer in their article. */
export const deadArticlePictures = cached(["marks", "games", "pages", "categories", "site"], async () => {
  const marks = await selectFaults().where("role", "=", "inArticle").execute();
  const lines: Concern[] = [];
  for (const place of new Set(marks.flatMap(({ place }) => fromLines(place)))) {
    if (lines.length === MAX_LINES) {
      const text = "Resmi açılmayan başka yazılar da var; yukarıdakiler düzeldikçe burada görünürler.";
      return [...lines, { key: "articles", level: "broken", text, about: "pages" } satisfies Concern];
    }
    const article = await findArticleWithPictures(place);
    const dead = marks.filter(({ address }) => article?.pictures.includes(address));
    if (!article || !dead[0]) continue;
    const what =
      dead.length > 1
        ? `${formatNumber(dead.length)} resim açılmıyor`
        : `bir resim ${FAULT_WORDS[dead[0].fault]}`;
    const text = `"${article.title}" yazısındaki ${what}.`;
    const to = EDITORS[article.kind]?.(article.id);
    lines.push({ key: `article ${place}`, level: "broken", text, to });
  }
  return lines;
});

export async function missingDescriptions(): Promise<Concern[]> {
  const fault = await whyAiGaveUp();
  const count = fault ? await countUndescribed() : 0;
  if (!fault || count === 0) return [];
  const text = `Yapay zekâ servisi durduğu için ${formatNumber(count)} oyunun açıklaması yok: ${fault.message}.`;
  return [
    {
      key: "ai",
      level: "broken",
      text,
      to: `${SCREENS.games.path}/describe`,
      about: fault.needsOwner ? "ai" : "games",
    },
  ];
}

export async function uncopiedPictures() {
  const total = await countUncopied();
  const isCopying = isUnderWay(jobProgress()) && jobProgress()?.kind === "copyPictures";
  const text = `${formatNumber(total)} resim hâlâ eski siteden kopyalanmayı bekliyor; o site kapanırsa görünmezler.`;
  return lineIf("uncopied", "coming", total > 0 && !isCopying && text, `${SCREENS.games.path}/pictures`);
}
