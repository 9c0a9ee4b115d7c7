import { redirect } from "react-router";
import { SCREENS } from "~/lib/http/screens";

export const loader = () => redirect(SCREENS.dashboard.path, 303);
export const action = loader;
