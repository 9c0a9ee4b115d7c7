export const PROVIDER_GAME_HOST = "demogamesfree.pragmaticplay.net";
export const PROVIDER_COVER_HOST = "common-static.ppgames.net";

/** Swaps the address's host if it is exactly `from`, and leaves every other byte alone. */
export function replaceHost(address: string, from: string, to: string | undefined) {
  if (!to) return address;
  return address.replace(
    /^(\s*https?:\/\/)([^/?#:]+)(:\d+)?(?=[/?#]|$)/i,
    (whole, scheme, host: string, port = "") =>
      host.toLowerCase() === from ? `${scheme}${to}${to.includes(":") ? "" : port}` : whole,
  );
}

/** The symbol that one of the provider's embed addresses names, on whichever host. */
export const symbolInAddress = (iframeUrl: string) =>
  /\/openGame\.do\?(?:[^#]*[&;])?gameSymbol=([a-z0-9_]+)(?:[&#]|$)/.exec(iframeUrl)?.[1];

/** A symbol's addresses on the provider's own hosts. The symbol needn't be in the catalogue. */
export function providerAddressesOf(symbol: string) {
  const website = encodeURIComponent(`https://${PROVIDER_GAME_HOST}`);
  return {
    iframeUrl: `https://${PROVIDER_GAME_HOST}/gs2c/openGame.do?gameSymbol=${symbol}&lang=TR&cur=TRY&jurisdiction=99&websiteUrl=${website}`,
    coverUrl: `https://${PROVIDER_COVER_HOST}/gs2c/common/lobby/v1/apps/slots-lobby-assets/${symbol}/${symbol}_200x200_NB.webp`,
  };
}

/** The provider's cover of the game that an embed address opens, or "" if it isn't one of theirs. */
export function coverOfEmbed(iframeUrl: string) {
  const symbol = symbolInAddress(iframeUrl.trim());
  return symbol ? providerAddressesOf(symbol).coverUrl : "";
}

/** Also true on an alternate host. */
export const isProvidersCover = (address: string) => address.includes("/gs2c/common/lobby/");
