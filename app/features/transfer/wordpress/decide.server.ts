// What each post becomes, and why.
import { findEntryBySymbol } from "~/features/catalogue/catalogue.server";
import { withoutFillerWords } from "~/features/catalogue/titles";
import type { GameIndex, GameName } from "~/features/games/known.server";
import type { NamedTarget } from "~/features/redirects/old-addresses.server";
import { FIXED_PAGES, type FixedPage } from "~/lib/http/paths";
import { slugify } from "~/lib/input/fold";
import { UNSAFE_BECAUSE } from "../unsafe-frames";
import { hostOf } from "./old-site.server";
import type { Choice, Post, PostReport, WordPressFile } from "./post";

/** The slugs of the titles that sites give to the pages that we have ourselves. */
const FIXED_SLUGS: Record<FixedPage, RegExp> = {
  home: /^(ana-?sayfa|home(page)?)$/,
  pages: /^(blog|yazilar)$/,
  responsible: /^(sorumlu-oyun|responsible-ga(m|mbl)ing)$/,
  privacy: /^(gizlilik(-(politikasi|ilkesi|ilkeleri|sozlesmesi))?|privacy(-policy)?)$/,
  contact: /^(iletisim|bize-ulasin|bizimle-iletisime-gecin|contact(-us)?)$/,
};

function fixedPageOf({ isFrontPage, title, addresses: [link = ""] }: Post) {
  const slugs = [slugify(title), link.split("/").findLast(Boolean) ?? ""];
  return (Object.keys(FIXED_SLUGS) as FixedPage[]).find(
    (page) => (page === "home" && isFrontPage) || slugs.some((slug) => FIXED_SLUGS[page].test(slug)),
  );
}

/** The catalogue's title, or else the post's own without "Demo Oyna". */
export const gameNameOf = ({ title, symbol }: Post): GameName => ({
  title: findEntryBySymbol(symbol ?? "")?.title ?? withoutFillerWords(title),
  symbol,
});

function whyGame({ frame, symbol, clues }: Post) {
  if (!symbol) return `İçinde bir oyunun çerçevesi var (${hostOf(frame)}).`;
  return symbol === clues.titled
    ? "Başlığı katalogdaki bir oyunun adı."
    : `İçinde bir oyunun kodu var (${symbol}).`;
}

/** Names the frame that the post had and that its game doesn't get. */
function aboutLostFrame({ frame, ownFrame, refused }: Post) {
  if (ownFrame && ownFrame !== frame) return ` Kendi çerçevesi (${hostOf(ownFrame)}) alınmaz.`;
  return refused?.unsafe
    ? ` İçindeki adres (${hostOf(refused.address)}) ${UNSAFE_BECAUSE[refused.unsafe]}; çerçeve olarak alınmaz.`
    : "";
}

interface Decision extends Pick<PostReport, "becomes" | "why" | "choices"> {
  /** Set when we have that page ourselves, which then gets its addresses. Its text can only become a hidden page. */
  fixedPage?: FixedPage;
}

interface DecisionContext {
  gamesBy: WordPressFile["gamesBy"];
  known: GameIndex<string>;
  /** What an earlier import made of the post. */
  earlier?: NamedTarget;
  /** Set when an earlier import had the post, and the site has nothing of it. */
  absence?: "skipped" | "deleted";
  chosen?: Choice;
}

export function decide(post: Post, { gamesBy, known, earlier, absence, chosen }: DecisionContext): Decision {
  if (post.isTrashed) return { becomes: "skip", why: "WordPress'in çöp kutusunda.", choices: [] };
  const name = gameNameOf(post);
  const hasFrame = post.frame !== "";
  const isNamed = known.find(name) !== undefined;
  const canBeGame = hasFrame || isNamed || earlier?.kind === "game";
  const choices: Choice[] = canBeGame ? ["game", "page", "skip"] : ["page", "skip"];
  const as = (becomes: Choice, why: string) => ({ becomes, why, choices });
  const fixedPage = fixedPageOf(post);

  function guess() {
    if (absence === "skipped") return as("skip", "Önceki aktarmada atlamıştınız.");
    if (absence === "deleted") return as("skip", "Daha önce aktarılmış, sonra silinmiş.");
    if (earlier?.kind === "game" || earlier?.kind === "page")
      return as(earlier.kind, "Adresi zaten bu sitede yönlendiriliyor.");
    if (fixedPage) {
      const why = `Sitenizde "${FIXED_PAGES[fixedPage]}" sayfası zaten var. Adresi oraya yönlenir.`;
      const hasText = post.article.length > 0;
      return {
        ...as(hasText ? "page" : "skip", hasText ? `${why} Metni gizli bir yazı olur.` : why),
        fixedPage,
      };
    }
    if (post.isList) return as("page", "İçinde birkaç oyun var; çerçeveler yazıya alınmaz.");
    if (hasFrame) return as("game", whyGame(post) + aboutLostFrame(post));
    if (gamesBy !== "frame" && isNamed) return as("game", "Başlığı bilinen bir oyunun adı.");
    if (gamesBy === "title") return as("skip", "Başlığı bilinen bir oyunun adı değil, metni de dosyada yok.");
    if (!post.hadPage) return as("skip", `Eski sitede kendi sayfası olmayan bir kayıt (${post.type}).`);
    if (post.refused) return as("page", aboutLostFrame(post).trim());
    return as(
      "page",
      isNamed ? "Başlığı bir oyunun adı, ama içinde oyun çerçevesi yok." : "İçinde oyun çerçevesi yok.",
    );
  }
  const guessed = guess();
  return chosen && chosen !== guessed.becomes && choices.includes(chosen)
    ? { ...as(chosen, "Siz seçtiniz."), ...(chosen === "skip" && { fixedPage }) }
    : guessed;
}
