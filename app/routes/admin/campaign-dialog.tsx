import { inWordsOfDays } from "~/features/ads/admin/ad-form.server";
import { CAMPAIGN_MESSAGES, type Campaign } from "~/features/ads/campaigns/campaign";
import { OVERBOOK_FIELD, readCampaignForm } from "~/features/ads/campaigns/campaign-form";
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
import { orRefusal, unlessAnswered } from "~/lib/http/refusal";
import { failWith } from "~/lib/http/refusal.server";
import { oneOf } from "~/lib/http/search-params";
import { campaignUrl } from "~/ui/panel/panel";
import type { Route } from "./+types/campaign-dialog";
import { once, panelOf } from "./action.server";
import { editAction, loadForm } from "./edit.server";
import { deletedSince, redirectWithNotice } from "./notices.server";

const kindOf = (pathname: string): "new" | "edit" | "copy" =>
  oneOf(["edit", "copy"], /\/(\w+)(\.data)?\/?$/.exec(pathname)?.[1] ?? null) ?? "new";

const alertFor = (pathname: string) =>
  kindOf(pathname) === "edit" ? CAMPAIGN_MESSAGES.updateFailed : "Kampanya eklenemedi";

export async function loader(args: Route.LoaderArgs) {
  const [kind, id] = [kindOf(args.url.pathname), args.params.campaign];
  const loadStored = async () =>
    id
      ? (kind === "copy" ? valuesOfCopy : valuesOfCampaign)(await getCampaign(id).catch(failWith()))
      : newCampaignValues();
  return {
    kind,
    state: await loadForm(args, readCampaignForm, loadStored, panelOf(args).dashboard),
    isInventoryKnown: await isInventoryKnown(),
  };
}

export function action(args: Route.ActionArgs) {
  const { url, context, params } = args;
  const { actor, toDashboard } = panelOf(args);
  const editedId = kindOf(url.pathname) === "edit" ? params.campaign : undefined;
  return editAction(args, {
    read: readCampaignForm,
    alertFor: () => alertFor(url.pathname),
    async work({ form, values, changesTo }) {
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
        return toDashboard("Kampanya güncellendi");
      }
      const { _id } = await once(form, () =>
        check()
          .then(() => createCampaign(actor, inputOfCampaignValues(values), params.campaign))
          .catch(inWordsOfDays(values)),
      );
      const isThere = (await listCampaigns()).some((campaign) => campaign._id === _id);
      return isThere
        ? redirectWithNotice(context, campaignUrl(_id), "Kampanya eklendi")
        : toDashboard(deletedSince("kampanya"));
    },
  });
}

export const clientAction = ({ request, serverAction }: Route.ClientActionArgs) =>
  orRefusal(serverAction, alertFor(new URL(request.url).pathname));

export const shouldRevalidate = unlessAnswered;

export default function CampaignDialog({ loaderData, actionData, params }: Route.ComponentProps) {
  return <CampaignForm key={loaderData.kind} id={params.campaign} {...loaderData} outcome={actionData} />;
}
