import {
  CAMPAIGN,
  campaignStatusOf,
  isOver,
  isSameAdvertiser,
  usualNameOf,
  type Campaign,
} from "~/features/ads/campaigns/campaign";
import {
  checkBooking,
  inputOfCampaignValues,
  newCampaignValues,
  valuesOfCampaign,
  valuesOfRenewal,
} from "~/features/ads/campaigns/campaign-form.server";
import {
  CAMPAIGN_FORM,
  CampaignForm,
  OVERBOOK_FIELD,
  warningOfDays,
} from "~/features/ads/campaigns/CampaignForm";
import { changeCampaign, createCampaign, getCampaign } from "~/features/ads/campaigns/campaigns.server";
import { getAds } from "~/features/ads/delivery.server";
import { watchLink } from "~/features/ads/report-links.server";
import { exists } from "~/features/items/items.server";
import { failWith } from "~/lib/http/refusal.server";
import { campaignUrl } from "~/lib/http/screens";
import { oneOf } from "~/lib/http/search-params";
import { today } from "~/lib/input/days";
import { isChecked, valuesIn } from "~/lib/input/form";
import type { Notice } from "~/ui/panel/Shell";
import { once } from "../shell/action.server";
import { editAction, loadForm } from "../shell/edit.server";
import { deletedSince } from "../shell/notices.server";
import type { Route } from "./+types/campaign-dialog";

const kindOf = (pattern: string): "new" | "edit" | "renew" =>
  oneOf(["edit", "renew"], pattern.split("/").at(-1) ?? null) ?? "new";

export async function loader(args: Route.LoaderArgs) {
  const kind = kindOf(args.pattern);
  const id = args.params.campaign;
  const stored = id ? await getCampaign(id).catch(failWith()) : undefined;
  const loadStored = async () =>
    stored ? (kind === "renew" ? valuesOfRenewal : valuesOfCampaign)(stored) : newCampaignValues();
  return {
    kind,
    today: today(),
    isOver: Boolean(stored && isOver(campaignStatusOf(stored, Date.now()))),
    state: await loadForm(args, CAMPAIGN_FORM, loadStored),
  };
}

export const action = editAction(CAMPAIGN_FORM, async (sent) => {
  const { params, actor, form, values, changesTo, toScreen } = sent;
  const editedId = kindOf(sent.pattern) === "edit" && params.campaign;
  const isAccepted = isChecked(form, OVERBOOK_FIELD);
  function saved(text: string, stored?: Campaign, linkWarning?: string): Notice {
    const base = stored && valuesIn(CAMPAIGN_FORM, valuesOfCampaign(stored));
    const warning = [warningOfDays(values, today(), base), linkWarning].filter(Boolean).join(" ");
    return warning ? { text: `${text}. ${warning}`, tone: "warning" } : { text };
  }
  if (editedId) {
    const before = await getCampaign(editedId);
    await checkBooking(values, isAccepted, { stored: before });
    const linkWarning = await watchLink({ kind: "campaign", id: editedId });
    await changeCampaign(
      actor,
      editedId,
      (stored) => inputOfCampaignValues(changesTo(valuesOfCampaign(stored))),
      { isAccepted },
    );
    return toScreen(saved("Kampanya güncellendi", before, await linkWarning()));
  }
  const renewed = params.campaign ? await getCampaign(params.campaign) : undefined;
  const named = { ...values, name: values.name.trim() || usualNameOf(values) };
  const { _id } = await once(form, async () => {
    await checkBooking(named, isAccepted, { renewed });
    return createCampaign(actor, inputOfCampaignValues(named), params.campaign);
  });
  const warning =
    renewed && !isSameAdvertiser(renewed, values)
      ? "Reklamveren farklı olduğu için eski reklamlar ve bağlantı aktarılmadı."
      : undefined;
  if (!(await exists(CAMPAIGN, _id))) return toScreen(deletedSince("campaign"));
  // Its ads are a new campaign's next step.
  const next = (await getAds()).byCampaign.has(_id) ? "" : "/pictures";
  return sent.redirectTo(campaignUrl(_id) + next, saved("Kampanya eklendi", undefined, warning));
});

export default function CampaignDialog({ loaderData, params }: Route.ComponentProps) {
  return <CampaignForm id={params.campaign} {...loaderData} />;
}
