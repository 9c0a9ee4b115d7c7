import type { MetaDescriptor, UIMatch } from "react-router";
import type { PageSlot } from "~/features/ads/ad";
import type { SiteSettings } from "~/features/settings/site";
import { FIXED_PAGES, pathOf } from "~/lib/http/paths";

/** What the portal's layout loads for every public page. */
export interface Portal {
  site: Pick<SiteSettings, "name" | "logoUrl" | "wideWindows">;
  /** The link preview of a page that has no picture of its own. */
  picture: string;
  origin: string;
  /** For the footer, ahead of the pages that every site has. */
  links: { path: string; title: string }[];
  hasAdvertisePage: boolean;
  /** The operator's social media accounts. */
  accounts: { href: string; title: string }[];
  /** Where 'Geri' leads in a browser without scripts. */
  cameFrom?: string;
}

/** One ad in one place on a visitor's page. */
export interface Showing {
  adId: string;
  name: string;
  imageUrl: string;
  /** Width over height, where that is known before the picture comes. */
  shape?: number;
  slot: PageSlot;
  /** Counts the click, and leads on to the advertiser. */
  link: string;
  /** A splash whose campaign has a limit comes with what a visitor at that limit gets instead. */
  dailyLimit?: DailyLimit;
  nextChoice?: Place;
}

/** How many of a campaign's splashes one visitor may get in a day. */
export interface DailyLimit {
  campaignId: string;
  splashes: number;
}

/** A slot without an ad. It is counted when seen, which tells the operator how much there is to sell. */
export interface EmptySlot {
  slot: PageSlot;
  adId?: undefined;
}

export type Place = Showing | EmptySlot;

/** The ads that a visitor may get in a place, the first choice first. */
export const choicesOf = (place?: Place): Showing[] =>
  place?.adId === undefined ? [] : [place, ...choicesOf(place.nextChoice)];

export const isSplash = ({ slot }: Place) => slot === "homeSplash" || slot === "gameSplash";
export const isTopBanner = ({ slot }: Place) => slot === "home" || slot === "gameTop";

export const INFO_PAGES = {
  responsible: { path: pathOf("responsible"), title: FIXED_PAGES.responsible },
  privacy: { path: pathOf("privacy"), title: FIXED_PAGES.privacy },
  contact: { path: pathOf("contact"), title: FIXED_PAGES.contact },
};

export const ADVERTISE_PAGE = { path: pathOf("advertise"), title: "Reklam Ver" };

/**
 * A phone that is lying on its side. Not `orientation`, which an upright phone's keyboard can make landscape.
 * The same query is in Gate's, SiteFrame's and GameFrame's CSS.
 */
export const isTurnedPhone = () =>
  matchMedia("(pointer: coarse) and (min-width: 460px) and (max-height: 459.98px)").matches;

interface PageFacts {
  title: string;
  /** The operator's own title, which gets no site name after it. */
  seoTitle?: string;
  description: string;
  path: string;
  image?: string;
  noindex?: boolean;
  /** The breadcrumbs after the home page, ending with this page. */
  trail?: { name: string; path: string }[];
  /** The page's schema.org item. */
  subject?: object;
}

type Matches = readonly (Pick<UIMatch, "id" | "loaderData"> | undefined)[];

/** What search engines and chat previews are told about a page. */
export function pageMeta(
  matches: Matches,
  { title, seoTitle, description, path, image: ownImage, noindex, trail, subject }: PageFacts,
): MetaDescriptor[] {
  const portal = matches.find((match) => match?.id === "portal")?.loaderData as Portal | undefined;
  if (!portal) return [];
  const { site, origin } = portal;
  const image = ownImage ?? portal.picture;
  const structured = [
    subject && { ...subject, url: origin + path, image: origin + image, description },
    trail && {
      "@type": "BreadcrumbList",
      itemListElement: [{ name: site.name, path: pathOf("home") }, ...trail].map(({ name, path }, index) => ({
        "@type": "ListItem",
        position: index + 1,
        name,
        item: origin + path,
      })),
    },
  ];
  return [
    { title: seoTitle || `${title} | ${site.name}` },
    { name: "description", content: description },
    noindex
      ? { name: "robots", content: "noindex" }
      : { tagName: "link", rel: "canonical", href: origin + path },
    ...Object.entries({
      type: "website",
      locale: "tr_TR",
      site_name: site.name,
      title: seoTitle || title,
      description,
      url: origin + path,
      image: origin + image,
    }).map(([name, content]) => ({ property: `og:${name}`, content })),
    // X takes the rest from the tags above.
    { name: "twitter:card", content: "summary_large_image" },
    ...structured.flatMap((thing) =>
      thing ? { "script:ld+json": { "@context": "https://schema.org", ...thing } } : [],
    ),
  ];
}
