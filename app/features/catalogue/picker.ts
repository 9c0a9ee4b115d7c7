export const PICKER_TITLE = "Oyun Seç";
export const PICKER_FAILED = "Katalog açılamadı";

export const PICKER_FILTERS = ["all", "added", "notAdded"] as const;
export type PickerFilter = (typeof PICKER_FILTERS)[number];
