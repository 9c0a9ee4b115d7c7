import { data } from "react-router";
import { AD, AD_FIELDS, AD_TYPE_LABELS } from "~/features/ads/ad";
import { changeAd, createAd, getAd } from "~/features/ads/ads.server";
import { nameCampaigns } from "~/features/ads/campaigns/campaigns.server";
import { AD_ALERTS } from "~/features/ads/labels";
import { AD_MESSAGES } from "~/features/ads/messages";
import { findPictureSize } from "~/features/ads/picture-size.server";
import { watchLink } from "~/features/ads/report-links.server";
import { shapeWarning } from "~/features/ads/shapes";
import { historyUrl } from "~/features/history/history";
import { asTyped, readersOf } from "~/features/items/form";
import { wordsOf } from "~/features/items/words";
import { warningOfMark } from "~/features/links/mark";
import { findMarks } from "~/features/links/marks.server";
import { failWith } from "~/lib/http/refusal.server";
import { sizeInName } from "~/lib/input/pictures";
import { FieldGroup, Fields, InputField, Options, SelectField } from "~/ui/Field";
import { EditDialog } from "~/ui/panel/EditForm";
import { useMixedContentWarning } from "~/ui/panel/panel";
import { PictureField } from "~/ui/panel/PictureField";
import { useTypedForm } from "~/ui/panel/use-typed-form";
import { SwitchField } from "~/ui/Switch";
import { editAction, loadForm } from "../shell/edit.server";
import { saveItem } from "../shell/items.server";
import type { Route } from "./+types/ad-dialog";
import styles from "./ad-dialog.module.css";
import { AdPreview } from "./AdPreview";

const FIELDS = readersOf(AD_FIELDS);
/** Few ads have these, so they are folded until one is set or refused. */
const OWN_TERMS = ["startsAt", "endsAt", "weight", "maxImpressions"] as const;

export async function loader(args: Route.LoaderArgs) {
  const { id } = args.params;
  const loadStored = async () =>
    asTyped(
      AD_FIELDS,
      id ? await getAd(id).catch(failWith(AD_MESSAGES.loadFailed)) : { adType: "horizontal" },
    );
  const state = await loadForm(args, FIELDS, loadStored);
  const { imageUrl } = state.values;
  return {
    state,
    campaigns: await nameCampaigns(),
    mark: (await findMarks([imageUrl]))("picture", imageUrl),
  };
}

const edit = editAction(
  FIELDS,
  async (sent) => {
    if (sent.intent) return {};
    const ofShape = shapeWarning(sent.values, await findPictureSize(sent.values.imageUrl));
    const ofLink = await watchLink({ kind: "ad", id: sent.params.id ?? "" });
    const warn = async () => [ofShape, await ofLink()].filter(Boolean).join(" ");
    return saveItem(sent, AD, { create: createAd, change: changeAd, warn });
  },
  { field: "imageUrl", use: "ad" },
);

/** A browser without scripts can't measure the picture, so 'Önizle' does. */
export async function action(args: Route.ActionArgs) {
  const result = await edit(args);
  if (result instanceof Response) return result;
  const { intent, sent } = result.data;
  const size = sent && intent === "preview" ? await findPictureSize(sent.values.imageUrl) : undefined;
  return data({ ...result.data, size }, result.init ?? undefined);
}

export default function AdDialog({ loaderData, actionData, params: { id } }: Route.ComponentProps) {
  const { state, campaigns, mark } = loaderData;
  const form = useTypedForm(FIELDS, state, wordsOf(AD_FIELDS, { nameOfId: (id) => campaigns[id] }));
  const { values, field, flag } = form;
  const warningFor = useMixedContentWarning();
  const address = form.chosenPicture ?? values.imageUrl.trim();
  const previewedSize = actionData?.sent?.values.imageUrl.trim() === address ? actionData.size : undefined;
  const hasOwnTerms = OWN_TERMS.some(
    (name) => name in form.errors || !["", String(AD_FIELDS[name].default ?? "")].includes(values[name]),
  );

  return (
    <EditDialog
      form={form}
      title={id ? "Reklamı Düzenle" : "Yeni Reklam Ekle"}
      submitLabel={id ? "Reklamı Güncelle" : "Reklamı Ekle"}
      failure={id ? AD_ALERTS.updateFailed : AD_ALERTS.addFailed}
      historyUrl={id && historyUrl(id)}
      hasPreview
      className={styles.form}
    >
      <div className={styles.naming}>
        <InputField {...field("name")} aria-required />
        <SelectField {...field("adType")}>
          <Options labels={AD_TYPE_LABELS} />
        </SelectField>
      </div>
      <InputField {...field("href")} inputMode="url" placeholder="https://" aria-required />
      {Object.keys(campaigns).length > 0 && (
        <SelectField
          {...field("campaignId")}
          hint={values.campaignId && "Yalnızca kampanyanın tarihlerinde ve alanlarında çıkar."}
        >
          <Options labels={{ "": "Kampanyasız", ...campaigns }} />
        </SelectField>
      )}
      <div>
        <SwitchField {...flag("isActive")} label="Reklamı aktif olarak göster" />
        <div className={styles.squareOnly}>
          <SwitchField {...flag("isSplash")} label="Splash reklamı olarak işaretle" />
          <div className={styles.splashOnly}>
            <SwitchField {...flag("isInGrid")} />
          </div>
        </div>
      </div>
      <FieldGroup title="Tarihler, Ağırlık ve Sınır" isOpen={hasOwnTerms}>
        <Fields columns>
          <InputField {...field("startsAt")} type="date" hint="Boşsa hemen başlar." />
          <InputField {...field("endsAt")} type="date" hint="O gün dahil. Boşsa süresiz." />
        </Fields>
        <Fields columns>
          <InputField
            {...field("weight")}
            inputMode="numeric"
            hint={`1–${AD_FIELDS.weight.max}. Ağırlığı 2 olan, 1 olanın iki katı çıkar.`}
          />
          <InputField {...field("maxImpressions")} inputMode="numeric" hint="Boşsa sınırsız." />
        </Fields>
      </FieldGroup>
      <InputField
        {...field("imageUrl")}
        warning={
          warningFor(values.imageUrl) ?? warningOfMark(mark, values.imageUrl === state.values.imageUrl)
        }
        inputMode="url"
        placeholder="https://"
      />
      <PictureField form={form} label="Resim Yükle" />
      <AdPreview
        key={address}
        ad={values}
        address={address}
        knownSize={previewedSize ?? sizeInName(address)}
      />
    </EditDialog>
  );
}
