export { readStart } from "./fetch.server";
