// Plans what becomes of the old site's categories: their addresses and their texts.
import { getCategory } from "~/features/games/categories/categories.server";
import { differences } from "~/lib/input/validation.server";
import type { Step } from "../steps.server";
import { categoryNameOf, type Move } from "./move.server";
import { hiddenPageOf } from "./plan-pages.server";
import type { Term } from "./post";

/**
 * Plans the texts of a category of the old site. They go to our category `slug`, as far as that lacks them. An article
 * that has no place there becomes a hidden page. `note` is what the preview says of it.
 */
export async function planTermTexts(move: Move, term: Term, slug: string | undefined, isTaken: boolean) {
  const { name, texts: given } = term;
  if (!given) return undefined;
  const stored = slug === undefined ? undefined : await getCategory(slug).catch(() => undefined);
  const { description, ...texts } = move.textsOf({ ...given, description: "" }, given.article);
  const taken = slug === undefined || isTaken ? {} : move.toTake({ ...texts, description }, stored);
  const fields = stored ? differences(stored, taken) : taken;
  const pictures = fields.article ? move.toCopy("category", slug, "article", given.pictures) : [];
  const left = fields.article ? move.leftBehind("category", slug, given.leftOnOldSite, given.article) : [];
  const category: Step["categoryTexts"][number] | undefined =
    slug !== undefined && Object.keys(fields).length > 0
      ? { slug, fields, pictures: [...pictures, ...left] }
      : undefined;

  const isLeft = texts.article && !taken.article && texts.article !== stored?.article;
  const page =
    isLeft && !move.memory.isTextPlaced(term)
      ? hiddenPageOf(move, name, { ...given, description: "" })
      : undefined;
  const notes = [
    category && "Metni ve arama ayarları kategoriye alınır.",
    page &&
      `${slug === undefined ? "Bu sitede kategorisi olmadığı" : "Kategorinin başka bir metni olduğu"} için metni gizli bir yazı olur.`,
    ...(category || page ? move.lossesOf(given) : []),
    !category &&
      !page &&
      !texts.article &&
      slug === undefined &&
      "Bu sitede kategorisi olmadığı için arama ayarları alınmaz.",
  ].filter(Boolean);
  const note = notes.length > 0 ? `"${categoryNameOf(term)}" kategorisi: ${notes.join(" ")}` : undefined;
  return { category, page, note };
}
