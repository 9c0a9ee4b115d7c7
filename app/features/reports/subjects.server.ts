// What the things in a report are called.
import { sql } from "kysely";
import { db } from "~db/store";
import { CAMPAIGN_MESSAGES } from "~/features/ads/campaigns/campaign";
import { AD_MESSAGES } from "~/features/ads/messages";
import { DIRECT, NO_PAGE } from "~/features/counts/audience";
import { listCategories } from "~/features/games/categories/categories.server";
import { GAME_MESSAGES } from "~/features/games/messages";
import { getProviders, getVisibleGames } from "~/features/games/visible-games.server";
import { getShownPages } from "~/features/pages/pages.server";
import { nameTargets, targetAt, type Target } from "~/features/redirects/old-addresses.server";
import { fieldError } from "~/lib/http/errors";
import { pathOf } from "~/lib/http/paths";
import { campaignUrl, SCREENS } from "~/lib/http/screens";
import { cached } from "~/lib/runtime/cache.server";
import { listReportedAds, listReportedCampaigns } from "./ads.server";
import { isGamePath } from "./measures";
import { nameOf, REPORT_LABELS, type Narrowing, type ReportFilter, type Subject } from "./report";

export const namesOf = (subjects: Subject[]) => new Map(subjects.map((one) => [one.id, nameOf(one)]));

/** Of every game that there has ever been. */
export const getGameNames = cached("games", async () => {
  const { rows } = await sql<{ id: string; name: string; deleted: number }>`
    select id, title as name, deleted_at is not null as deleted from games`.execute(db);
  return namesOf(rows.map(({ id, name, deleted }) => ({ id, name, isDeleted: Boolean(deleted) })));
});

export const labelOfSource = (name: string) => (name === DIRECT ? "Doğrudan" : name);

/** A page that has gone since is named by its address. */
export async function loadPageLabels() {
  const { byId } = await getVisibleGames();
  const labels = new Map([
    [pathOf("home"), "Ana sayfa"],
    [NO_PAGE, "Bulunamayan bir sayfa"],
  ]);
  for (const { slug, name } of await listCategories())
    labels.set(pathOf("category", slug), `Kategori: ${name}`);
  for (const { slug, name } of await getProviders())
    labels.set(pathOf("provider", slug), `Sağlayıcı: ${name}`);
  for (const { id, title } of (await getShownPages()).values())
    labels.set(pathOf("page", id), `Yazı: ${title}`);
  const idStart = pathOf("game").length;
  return (path: string) =>
    labels.get(path) ?? ((isGamePath(path) && byId.get(path.slice(idStart))?.title) || path);
}

/** The dialogs open over the report. An ad's is under "campaigns", as on the dashboard. */
const DIALOGS = { game: "games", category: "categories", page: "pages", ad: "campaigns" };
const dialogOf = (kind: keyof typeof DIALOGS, id: string) =>
  `${SCREENS.reports.path}/${DIALOGS[kind]}/edit/${id}`;

async function editPathOf(target?: Target) {
  if (!target || target.kind === "fixed" || (await nameTargets([target])).length === 0) return undefined;
  return dialogOf(target.kind, target.id);
}

interface Heading {
  /** What kind of thing it is. */
  noun: string;
  name: string;
  editAt?: string;
}

async function headingOf({ kind, name }: Narrowing): Promise<Heading> {
  if (kind === "source") return { noun: "Kaynak", name: labelOfSource(name) };
  if (kind === "campaign") return { noun: "Etiket", name };
  if (kind === "landing") {
    const editAt = name === pathOf("home") ? SCREENS.site.path : await editPathOf(targetAt(name));
    return { noun: "Giriş Sayfası", name: (await loadPageLabels())(name), editAt };
  }
  const title = (await getGameNames()).get(name);
  if (!title) throw fieldError("only", GAME_MESSAGES.notFound, "notFound");
  return { noun: REPORT_LABELS.game, name: title, editAt: await editPathOf({ kind, id: name }) };
}

/** What a report is narrowed to, if anything. Throws if there has never been such a thing. */
export async function findSubject({ ad, campaign, only }: ReportFilter): Promise<Heading | undefined> {
  const [deal] = campaign ? await listReportedCampaigns(campaign) : [];
  if (campaign && !deal) throw fieldError("campaign", CAMPAIGN_MESSAGES.notFound, "notFound");
  if (ad) {
    const [found] = await listReportedAds(campaign, ad);
    if (!found)
      throw fieldError("ad", deal ? "Bu reklam bu kampanyada değil" : AD_MESSAGES.notFound, "notFound");
    const editAt = found.isDeleted ? undefined : dialogOf("ad", ad);
    return { noun: REPORT_LABELS.ad, name: nameOf(found), editAt };
  }
  if (!deal) return only && headingOf(only);
  const editAt = deal.isDeleted ? undefined : `${campaignUrl(campaign)}/edit`;
  return { noun: REPORT_LABELS.campaign, name: nameOf(deal), editAt };
}
