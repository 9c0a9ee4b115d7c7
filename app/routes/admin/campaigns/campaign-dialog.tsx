import { inWordsOfDays } from "~/features/ads/admin/ad-form.server";
import type { Campaign } from "~/features/ads/campaigns/campaign";
import { CAMPAIGN_FIELDS, OVERBOOK_FIELD } from "~/features/ads/campaigns/campaign-form";
import {
  inputOfCampaignValues,
  newCampaignValues,
  refuseOverbooking,
  valuesOfCampaign,
  valuesOfCopy,
} from "~/features/ads/campaigns/campaign-form.server";
import { CampaignForm } from "~/features/ads/campaigns/CampaignForm";
import {
  changeCampaign,
  createCampaign,
  getCampaign,
  listCampaigns,
} from "~/features/ads/campaigns/campaigns.server";
import { isInventoryKnown } from "~/features/ads/campaigns/inventory.server";
import { isChecked } from "~/lib/input/form";
import { failWith } from "~/lib/http/refusal.server";
import { oneOf } from "~/lib/http/search-params";
import { campaignUrl } from "~/lib/http/screens";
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
    state: await loadForm(args, CAMPAIGN_FIELDS, loadStored),
    isInventoryKnown: await isInventoryKnown(),
  };
}

export const action = editAction(CAMPAIGN_FIELDS, async (sent) => {
  const { params, actor, form, values, changesTo, toScreen } = sent;
  const editedId = kindOf(sent.pattern) === "edit" && params.campaign;
  const check = async (stored?: Campaign) =>
    isChecked(form, OVERBOOK_FIELD) || refuseOverbooking(values, stored);
  if (editedId) {
    await check(await getCampaign(editedId))
      .then(() =>
        changeCampaign(actor, editedId, (stored) =>
          inputOfCampaignValues(changesTo(valuesOfCampaign(stored))),
        ),
      )
      .catch(inWordsOfDays(values));
    return toScreen("Kampanya güncellendi");
  }
  const { _id } = await once(form, () =>
    check()
      .then(() => createCampaign(actor, inputOfCampaignValues(values), params.campaign))
      .catch(inWordsOfDays(values)),
  );
  const isThere = (await listCampaigns()).some((campaign) => campaign._id === _id);
  return isThere
    ? redirectWithNotice(sent.context, campaignUrl(_id), "Kampanya eklendi")
    : toScreen(deletedSince("kampanya"));
});

export default function CampaignDialog({ loaderData, params }: Route.ComponentProps) {
  return <CampaignForm id={params.campaign} {...loaderData} />;
}
