// The address to which programs written for an earlier release send the launch list's buttons.
export { loader } from "../shell/unknown";
export { action, middleware } from "./launch";
