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
