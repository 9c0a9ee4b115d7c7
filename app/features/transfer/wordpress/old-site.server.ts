// What is on the old site, and what is elsewhere.
import { isProvidersCover } from "~/features/catalogue/hosts";
import { pictureKeyOf } from "~/features/redirects/old-pictures.server";
import type { OldSite } from "./post";

export const hostOf = (address: string) => URL.parse(address)?.host.replace(/^www\./, "") ?? "";

/** Also on a subdomain of it, or through Jetpack's cache, whose paths start with the site's host. */
export function isOnOldSite(address: string, { hosts, uploads }: OldSite) {
  // A CDN, or the site's earlier domain, has its uploads only as long as the site runs.
  if (address.includes("/wp-content/uploads/") && uploads?.has(pictureKeyOf(address))) return true;
  const host = hostOf(address.replace(/\/\/i\d\.wp\.com\//, "//"));
  return (hosts.has(host) || hosts.has(host.replace(/^[^.]*\./, ""))) && !isProvidersCover(address);
}

export const isFile = ({ pathname }: URL) =>
  /\.[a-z][a-z\d]{1,4}$|\.7z$/i.test(pathname) && !/\.(html?|php|aspx?|js|css)$/i.test(pathname);

export const VIDEO_SITE =
  /(^|\.)(youtube(-nocookie)?|youtu|vimeo|dailymotion|twitch|kick|tiktok|rumble|wistia|videopress|video\.wordpress|wordpress\.tv|streamable|loom|vk|ok|izlesene|mediadelivery)(\.\w+){0,2}$/;

export const withBlocks = (html: string, blocks: OldSite["blocks"]) =>
  html.replace(/<!-- wp:block \{"ref":(\d+)\} \/-->/g, (_, id: string) => blocks.get(id) ?? "");
