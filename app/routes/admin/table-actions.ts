import { AD_ALERTS } from "~/features/ads/labels";
import { GAME_MESSAGES } from "~/features/games/game";
import { textOf } from "~/lib/form";
import { MESSAGES } from "~/lib/messages";
import { oneOf } from "~/lib/search-params";

/** What the dashboard's own forms can ask for, each with the alert for its failure. */
const ALERTS = {
  isFavorite: GAME_MESSAGES.updateFailed,
  isHidden: GAME_MESSAGES.updateFailed,
  hide: GAME_MESSAGES.updateFailed,
  show: GAME_MESSAGES.updateFailed,
  favor: GAME_MESSAGES.updateFailed,
  unfavor: GAME_MESSAGES.updateFailed,
  clearReports: GAME_MESSAGES.updateFailed,
  delete: GAME_MESSAGES.deleteFailed,
  isActive: AD_ALERTS.toggleActiveFailed,
  isSplash: AD_ALERTS.toggleSplashFailed,
};
export type TableIntent = keyof typeof ALERTS;

export const intentOf = (form: FormData) =>
  oneOf(Object.keys(ALERTS) as TableIntent[], textOf(form, "intent"));

export const alertFor = (intent?: TableIntent) => (intent ? ALERTS[intent] : MESSAGES.unknown);

export const idsOf = (form: FormData) => [...new Set(form.getAll("id").map(String))];
