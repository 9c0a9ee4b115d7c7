import { useLocation } from "react-router";

export const LOGIN_PATH = "/admin/login";
export const DASHBOARD_PATH = "/admin/dashboard";

/** The dashboard's sort, filter and page, which survive every dialog and action. */
const TABLE_PARAMS = ["q", "gameSort", "gamePage", "adFilter", "adSort", "adPage"];

/** The address of the dashboard or one of its dialogs, with the tables as they are in `search`. */
export function dashboardUrl(
  search: string,
  dialog = "",
  extra: Record<string, string | number | undefined> = {},
) {
  const params = new URLSearchParams(
    [...new URLSearchParams(search)].filter(([name]) => TABLE_PARAMS.includes(name)),
  );
  for (const [name, value] of Object.entries(extra)) {
    if (value) params.set(name, String(value));
    else params.delete(name);
  }
  return `${DASHBOARD_PATH}${dialog && `/${dialog}`}${params.size > 0 ? `?${params}` : ""}`;
}

export function useDashboardUrl() {
  const { search } = useLocation();
  return (dialog?: string, extra?: Record<string, string | number | undefined>) =>
    dashboardUrl(search, dialog, extra);
}

export const panelMeta = (title: string) => [
  { title: `${title} · Admin Panel` },
  { name: "robots", content: "noindex" },
];
