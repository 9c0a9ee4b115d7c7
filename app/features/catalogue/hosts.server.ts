import { settings } from "~/lib/settings.server";
import { PROVIDER_COVER_HOST, PROVIDER_GAME_HOST, replaceHost } from "./hosts";

export const onGameHost = (address: string) => replaceHost(address, PROVIDER_GAME_HOST, settings.GAME_HOST);

export const onCoverHost = (address: string) =>
  replaceHost(address, PROVIDER_COVER_HOST, settings.COVER_HOST);
