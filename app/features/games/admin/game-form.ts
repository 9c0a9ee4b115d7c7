import { isChecked, textsOf } from "~/lib/form";

export const PICKER_TITLE = "Oyun Seç";
export const PICKER_FAILED = "Katalog açılamadı";

export const PICKER_FILTERS = ["all", "added", "notAdded"] as const;
export type PickerFilter = (typeof PICKER_FILTERS)[number];

export const readGameForm = (form: FormData) => ({
  ...textsOf(form, ["title", "coverUrl", "iframeUrl", "description"]),
  // The AI's text, the description that it took the place of, and the first one that was replaced before that.
  ...textsOf(form, ["generated", "written", "original"]),
  isFavorite: isChecked(form, "isFavorite"),
  isHidden: isChecked(form, "isHidden"),
});
export type GameValues = ReturnType<typeof readGameForm>;

export const EMPTY_GAME = readGameForm(new FormData());

export const gameDialog = (id?: string) => (id ? `games/edit/${id}` : "games/new");
