import type { Route } from "./+types/owner";
import { onlyOwners } from "./session.server";

/** Everything inside this layout is the owner's alone. */
export const middleware: Route.MiddlewareFunction[] = [onlyOwners];

export { Outlet as default } from "react-router";
