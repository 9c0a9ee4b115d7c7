// The addresses that WordPress answers besides a post's own. They are redirected without being stored.

/** WordPress also serves a post or a category with /index.php before its path, or with one or two of these endings. */
const SCRIPT = /^\/index\.php(\/|$)/;
const ENDING =
  /\/(amp|embed|trackback|feed(\/(rss2?|atom|rdf))?|comment-page-\d+|(page|sayfa)\/\d+|\d{1,2})$/;

/** The home page's own later pages. */
const LATER_PAGE = /^\/(page|sayfa)\/\d+$/;
/** WordPress's lists by tag, author and date, for which we have no pages. */
const ARCHIVE = /^(\/(tag|etiket|author|yazar)\/[^/]+|(\/date)?\/(19|20)\d\d(\/\d\d){0,2})$/;

/** Reads a spelled path. `bare` is without the script, `stem` also without an ending, and `paths` is all that it may stand for. */
export function readWordPressPath(path: string) {
  const bare = path.replace(SCRIPT, "/");
  const stem = bare.replace(ENDING, "");
  return {
    bare,
    stem,
    paths: [path, bare, stem, stem.replace(ENDING, "")],
    isLaterPage: LATER_PAGE.test(bare),
    isArchive: ARCHIVE.test(stem),
  };
}
