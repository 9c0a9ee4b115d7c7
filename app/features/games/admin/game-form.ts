import { FACT_NAMES } from "~/features/catalogue/facts";
import { formOf, isChecked, sentTextsOf, textsOf } from "~/lib/input/form";
import type { Game } from "../game";

export const PICKER_TITLE = "Oyun Seç";
export const PICKER_FAILED = "Katalog açılamadı";

export const PICKER_FILTERS = ["all", "added", "notAdded"] as const;
export type PickerFilter = (typeof PICKER_FILTERS)[number];

export const GAME_FILTERS = {
  favorite: "Favoriler",
  visible: "Görünenler",
  hidden: "Gizliler",
  noDescription: "Açıklaması olmayanlar",
  noCategory: "Kategorisi olmayanlar",
  reported: "Açılmadığı bildirilenler",
  broken: "Bağlantısı bozuk olanlar",
};
export type GameFilter = keyof typeof GAME_FILTERS;

/** A group of checkboxes, with an empty field before it that says that the form has one. */
const readCategories = (form: FormData) =>
  form.has("categories") && {
    categories: form
      .getAll("categories")
      .join()
      .split(/[\s,]+/)
      .filter(Boolean)
      .sort()
      .join(", "),
  };

export const readGameForm = (form: FormData) => ({
  ...textsOf(form, ["title", "coverUrl", "iframeUrl", "description"]),
  // The AI's text, the description that it took the place of, and the first one that was replaced before that.
  ...textsOf(form, ["generated", "written", "original"]),
  ...sentTextsOf(form, ["nicknames", "oldAddresses", "article", ...FACT_NAMES]),
  ...readCategories(form),
  isFavorite: isChecked(form, "isFavorite"),
  isHidden: isChecked(form, "isHidden"),
});
export type GameValues = ReturnType<typeof readGameForm>;

/** A game, or some of its fields, as they stand in the form. */
export const valuesOfGame = (game: Partial<Game>) =>
  readGameForm(
    formOf({
      ...game,
      ...Object.fromEntries(FACT_NAMES.map((name) => [name, String(game[name] ?? "").replace(".", ",")])),
      categories: game.categories ?? "",
      nicknames: game.nicknames?.join(", ") ?? "",
      oldAddresses: game.oldAddresses?.join("\n") ?? "",
      article: game.article ?? "",
    }),
  );

export const gameDialog = (id?: string) => (id ? `games/edit/${id}` : "games/new");

/** Among the ticked ids, it stands for all the games that match. */
export const ALL_TICKED = "*";
