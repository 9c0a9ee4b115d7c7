import { isChecked, textsOf } from "~/lib/form";

export const PICKER_TITLE = "Oyun Seç";
export const PICKER_FAILED = "Katalog açılamadı";

export const PICKER_FILTERS = ["all", "added", "notAdded"] as const;
export type PickerFilter = (typeof PICKER_FILTERS)[number];

export const readGameForm = (form: FormData) => ({
  ...textsOf(form, ["title", "coverUrl", "iframeUrl", "description"]),
  isFavorite: isChecked(form, "isFavorite"),
  isHidden: isChecked(form, "isHidden"),
});
export type GameValues = ReturnType<typeof readGameForm>;

export const EMPTY_GAME = readGameForm(new FormData());

/** What was typed, kept while the picker is open. `id` is that of the game being edited. */
export interface GameDraft {
  id?: string;
  values: GameValues;
}

export const gameDialog = (id?: string) => (id ? `games/edit/${id}` : "games/new");
