import { inWordsOfDays } from "~/features/ads/admin/ad-form.server";
import type { Campaign } from "~/features/ads/campaigns/campaign";
import { CAMPAIGN_FIELDS, OVERBOOK_FIELD, warningOfDays } from "~/features/ads/campaigns/campaign-form";
import {
  inputOfCampaignValues,
  newCampaignValues,
  checkBooking,
  valuesOfCampaign,
  valuesOfCopy,
} from "~/features/ads/campaigns/campaign-form.server";
import { CampaignForm } from "~/features/ads/campaigns/CampaignForm";
import { changeCampaign, createCampaign, getCampaign } from "~/features/ads/campaigns/campaigns.server";
import { isInventoryKnown } from "~/features/ads/campaigns/inventory.server";
import { getAds } from "~/features/ads/delivery.server";
import { today } from "~/lib/input/days";
import { isChecked, valuesIn } from "~/lib/input/form";
import { failWith } from "~/lib/http/refusal.server";
import { oneOf } from "~/lib/http/search-params";
import { campaignUrl } from "~/lib/http/screens";
import type { Notice } from "~/ui/panel/Shell";
import type { Route } from "./+types/campaign-dialog";
import { once } from "../shell/action.server";
import { editAction, loadForm } from "../shell/edit.server";
import { deletedSince, redirectWithNotice } from "../shell/notices.server";

const kindOf = (pattern: string) =>
  oneOf(["edit", "copy"], pattern.split("/").at(-1) ?? null) ?? ("new" as const);

export async function loader(args: Route.LoaderArgs) {
  const [kind, id] = [kindOf(args.pattern), args.params.campaign] as const;
  const loadStored = async () =>
    id
      ? (kind === "copy" ? valuesOfCopy : valuesOfCampaign)(await getCampaign(id).catch(failWith()))
      : newCampaignValues();
  return {
    kind,
    today: today(),
    state: await loadForm(args, CAMPAIGN_FIELDS, loadStored),
    isInventoryKnown: await isInventoryKnown(),
  };
}

export const action = editAction(CAMPAIGN_FIELDS, async (sent) => {
  const { params, actor, form, values, changesTo, toScreen } = sent;
  const editedId = kindOf(sent.pattern) === "edit" && params.campaign;
  const check = (stored?: Campaign) => checkBooking(values, isChecked(form, OVERBOOK_FIELD), stored);
  function saved(text: string, stored?: Campaign): Notice {
    const warning = warningOfDays(
      values,
      today(),
      stored && valuesIn(CAMPAIGN_FIELDS, valuesOfCampaign(stored)),
    );
    return warning ? { text: `${text}. ${warning}`, tone: "warning" } : { text };
  }
  if (editedId) {
    const before = await getCampaign(editedId);
    await check(before)
      .then(() =>
        changeCampaign(actor, editedId, (stored) =>
          inputOfCampaignValues(changesTo(valuesOfCampaign(stored))),
        ),
      )
      .catch(inWordsOfDays(values));
    return toScreen(saved("Kampanya güncellendi", before));
  }
  const { _id } = await once(form, () =>
    check()
      .then(() => createCampaign(actor, inputOfCampaignValues(values), params.campaign))
      .catch(inWordsOfDays(values)),
  );
  const isThere = (await getAds()).campaigns.has(_id);
  return isThere
    ? redirectWithNotice(sent.context, campaignUrl(_id), saved("Kampanya eklendi"))
    : toScreen(deletedSince("kampanya"));
});

export default function CampaignDialog({ loaderData, params }: Route.ComponentProps) {
  return <CampaignForm id={params.campaign} {...loaderData} />;
}
