import { redirect } from "react-router";
import { DASHBOARD_PATH } from "~/ui/panel/panel";

export const loader = () => redirect(DASHBOARD_PATH, 303);
export const action = loader;
