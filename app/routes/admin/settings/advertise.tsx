import { ArticleField, ArticlePictureField } from "~/features/articles/ArticleField";
import { changeSite, getSite } from "~/features/settings/site.server";
import { SITE_WORDS } from "~/features/settings/SiteForm";
import { pathOf } from "~/lib/http/paths";
import { failWith } from "~/lib/http/refusal.server";
import { SCREENS } from "~/lib/http/screens";
import { isChecked, textOf } from "~/lib/input/form";
import { ButtonLink } from "~/ui/Button";
import { Card, Note } from "~/ui/Card";
import { TextAreaField } from "~/ui/Field";
import { EditForm } from "~/ui/panel/EditForm";
import { Screen } from "~/ui/panel/Screen";
import { useTypedForm } from "~/ui/panel/use-typed-form";
import { SwitchField } from "~/ui/Switch";
import { editAction, loadForm } from "../shell/edit.server";
import type { Route } from "./+types/advertise";

const FIELDS = { hasAdvertisePage: isChecked, advertiseContact: textOf, advertiseArticle: textOf };

export async function loader(args: Route.LoaderArgs) {
  const site = await getSite().catch(failWith());
  return {
    state: await loadForm(args, FIELDS, async () => site),
    isPublished: site.hasAdvertisePage,
    hasSiteContact: site.contactText !== "",
  };
}

export const action = editAction(FIELDS, async (sent) => {
  await changeSite(sent.actor, sent.changesTo);
  const { hasAdvertisePage } = await getSite();
  return sent.toScreen(hasAdvertisePage ? "Sayfa kaydedildi; yayında" : "Sayfa kaydedildi; yayında değil");
});

export default function Advertise({
  loaderData: { state, isPublished, hasSiteContact },
}: Route.ComponentProps) {
  const form = useTypedForm(FIELDS, state, SITE_WORDS);
  const { hasAdvertisePage, advertiseContact } = form.values;
  const lacksContact = hasAdvertisePage && !hasSiteContact && !advertiseContact.trim();
  const link = isPublished && (
    <ButtonLink to={pathOf("advertise")} target="_blank" reloadDocument>
      Sayfayı Aç
    </ButtonLink>
  );
  return (
    <Screen hasForm>
      <Card title={SCREENS.advertise.title} actions={link} isNarrow>
        <EditForm form={form} failure="Kaydedilemedi">
          <SwitchField {...form.flag("hasAdvertisePage")} />
          <Note>
            Yayınlarsanız son 30 günün ziyaretçi ve görüntülenme sayılarını, ziyaretlerin kaynaklarını, reklam
            alanlarınızı ve boş yerlerinizi {pathOf("advertise")} adresinde herkes görür. Reklamverenleriniz
            ve ücretleriniz görünmez.
          </Note>
          <TextAreaField
            {...form.field("advertiseContact")}
            hint="E-posta, telefon ya da bağlantı. Boşsa sitenin iletişim bilgisi görünür."
            warning={lacksContact ? "İletişim bilgisi yazmazsanız reklamverenler size ulaşamaz." : undefined}
          />
          <ArticleField
            form={form}
            name="advertiseArticle"
            where="Sayıların altında görünür. Ziyaretçilerinizi ve hangi reklamları aldığınızı anlatın."
          />
          <ArticlePictureField />
        </EditForm>
      </Card>
    </Screen>
  );
}
