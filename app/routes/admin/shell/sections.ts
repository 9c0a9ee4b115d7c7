import { maySee, SCREENS, type Role, type ScreenName } from "~/lib/http/screens";
import { ADMIN_ICONS } from "~/ui/admin-icons";

interface Section {
  icon: string;
  /** If there are several, they are shown as tabs. */
  screens: [ScreenName, ...ScreenName[]];
  /** Needed where it has tabs. */
  title?: string;
}

/** A phone's bottom bar has these, and its menu has the others. */
const DAILY: Section[] = [
  { icon: ADMIN_ICONS.dashboard, screens: ["dashboard"] },
  { icon: ADMIN_ICONS.stack, screens: ["games", "categories", "popular", "addresses"], title: "Oyunlar" },
  { icon: ADMIN_ICONS.page, screens: ["pages"] },
  { icon: ADMIN_ICONS.megaphone, screens: ["campaigns"] },
  { icon: ADMIN_ICONS.chart, screens: ["reports"] },
];

const OTHERS: Section[] = [
  { icon: ADMIN_ICONS.clock, screens: ["history"] },
  { icon: ADMIN_ICONS.trash, screens: ["trash"] },
  {
    icon: ADMIN_ICONS.sliders,
    screens: ["site", "brand", "advertise", "ai", "telegram", "accounts", "backup"],
    title: "Ayarlar",
  },
  { icon: ADMIN_ICONS.person, screens: ["account"] },
];

/**
 * The menu's links, and the heading and tabs of the screen that is shown. An error's screen may know no role, and
 * then offers what everyone may open.
 */
export function menuAt(shown: ScreenName, role: Role = "writer") {
  const { path, title } = SCREENS[shown];
  const section = [...DAILY, ...OTHERS].find(({ screens }) => screens.includes(shown));
  const linkTo = (name: ScreenName) => ({ to: SCREENS[name].path, label: SCREENS[name].title });
  const isOpen = (name: ScreenName) => maySee(role, name);
  const linksOf = (sections: Section[]) =>
    sections
      .filter(({ screens }) => isOpen(screens[0]))
      .map(({ icon, screens, title }) => {
        const { to, label } = linkTo(screens[0]);
        return { to, label: title ?? label, icon, isCurrent: path.startsWith(to) };
      });
  const help = { ...linkTo("help"), icon: ADMIN_ICONS.help, isCurrent: shown === "help" };
  return {
    sections: { daily: linksOf(DAILY), others: linksOf(OTHERS), help },
    heading: section?.title ?? title,
    tabs: section?.title
      ? section.screens.filter(isOpen).map((name) => ({ ...linkTo(name), isCurrent: name === shown }))
      : [],
  };
}

export const panelMeta = (title: string) => [
  { title: `${title} · Admin Panel` },
  { name: "robots", content: "noindex" },
];
