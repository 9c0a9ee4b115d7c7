// Whether a browser would let our pages put a response in a frame, or show it as a picture.

type ResponseHeaders = Record<string, string | string[] | undefined>;

const HOST_SOURCE = /^(?:(https?):\/\/)?(\*\.)?([^/:]+)(?::(\d+|\*))?\/?$/;

/** One source of a frame-ancestors directive. An http source allows https too. */
function allows(source: string, site: URL, framed: URL) {
  const hasScheme = (scheme: string) => scheme === "http:" || scheme === site.protocol;
  if (source === "*") return true;
  if (source === "'self'") return site.origin === framed.origin;
  if (source.endsWith(":")) return hasScheme(source);
  const [, scheme, wildcard, host, port = ""] = HOST_SOURCE.exec(source) ?? [];
  const usualPort = site.protocol === "https:" ? "443" : "80";
  return (
    hasScheme(scheme ? `${scheme}:` : framed.protocol) &&
    (host === "*" || (wildcard ? site.hostname.endsWith(`.${host}`) : site.hostname === host)) &&
    ["*", site.port, site.port || usualPort].includes(port)
  );
}

/** Every policy must agree. Where one has frame-ancestors, X-Frame-Options is ignored. */
export function mayFrame(headers: ResponseHeaders, site: URL, framed: URL) {
  const valuesOf = (name: string) =>
    String(headers[name] ?? "")
      .toLowerCase()
      .split(",")
      .map((value) => value.trim());
  const directives = valuesOf("content-security-policy").flatMap(
    (policy) => /(?:^|;)\s*frame-ancestors(?![^\s;])([^;]*)/.exec(policy)?.[1] ?? [],
  );
  if (directives.length > 0)
    return directives.every((sources) => sources.split(/\s+/).some((source) => allows(source, site, framed)));
  const options = valuesOf("x-frame-options");
  return !options.includes("deny") && (!options.includes("sameorigin") || site.origin === framed.origin);
}

/** The name under which a host was registered, as near as can be told without the list of public suffixes. */
const siteOf = ({ hostname }: URL) =>
  /[^.]+\.((com|net|org|gen|web|biz|co)\.[a-z]{2}|[a-z][^.]*)$/.exec(hostname)?.[0] ?? hostname;

export function mayShow(headers: ResponseHeaders, site: URL, picture: URL) {
  const policy = headers["cross-origin-resource-policy"];
  if (policy === "same-origin") return site.origin === picture.origin;
  return policy !== "same-site" || siteOf(site) === siteOf(picture);
}
