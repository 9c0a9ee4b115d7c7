import { createContext, useContext, useLayoutEffect } from "react";
import { useLocation, useMatches, useNavigation, useParams } from "react-router";
import { MESSAGES } from "~/lib/http/messages";
import { addressesOn, screenOf } from "~/lib/http/screens";
import { isPlainHttp } from "~/lib/input/addresses";
import { useHydrated } from "../use-browser-value";

export const PANEL_LABELS = {
  actions: "İşlemler",
  edit: "Düzenle",
  delete: "Sil",
  remove: "Kaldır",
  share: "Paylaş",
  save: "Kaydet",
  cancel: "İptal",
  close: "Kapat",
  search: "Ara",
  filter: "Filtre",
  start: "Başlat",
  undo: "Geri Al",
};

export interface PanelLink {
  to: string;
  label: string;
  icon?: string;
  isCurrent: boolean;
}

/** What the shell provides to every screen and dialog. */
export const PanelContext = createContext<{
  isHttps: boolean;
  adminId?: string;
  hasSecondStep?: boolean;
  site: { name: string; host: string };
  heading: string;
  tabs: PanelLink[];
  /** New each time that the shell is read, for an action that must do its work once. */
  formId: string;
  /** The last action's message. */
  notice?: { text: string; tone?: "warning" | "error" };
  endNotice?: () => void;
  /** The selection that was being sent when the session ended. */
  ticked?: { ids: string[]; isAll: boolean };
}>({ isHttps: false, site: { name: "", host: "" }, heading: "", tabs: [], formId: "" });

/** The last action's notice goes for good once a later one is refused, since it would read as that one's result. */
export function useEndOfNotice(refusal?: string) {
  const { endNotice } = useContext(PanelContext);
  useLayoutEffect(() => {
    if (refusal) endNotice?.();
  }, [refusal, endNotice]);
}

/** A panel route's id is its pattern. */
export const useMatchedScreen = () => screenOf(useMatches().at(-1)?.id ?? "", useParams());

/** The addresses of the screen that is shown, or that this dialog is over. A card names its `list`, or "" for none. */
export function useScreen(list?: string) {
  const screen = useMatchedScreen();
  const current = useLocation();
  const next = useNavigation().location;
  // Takes the address that is being loaded, so that a link pressed meanwhile doesn't undo a search that is under way.
  const { search } = next?.pathname === screen.path ? next : current;
  return addressesOn(screen, search, !useHydrated(), list);
}

/** Gives the warning for an address that browsers won't load into our pages. */
export function useMixedContentWarning() {
  const { isHttps } = useContext(PanelContext);
  return (address: string) =>
    isHttps && isPlainHttp(address)
      ? `${MESSAGES.mixedContent} https:// ile başlayan adresini kullanın.`
      : undefined;
}
