import { ArticleField, ArticlePictureField } from "~/features/articles/ArticleField";
import { summaryOf } from "~/features/articles/markdown";
import { pageResult } from "~/features/articles/seo";
import { SeoFields } from "~/features/articles/SeoFields";
import { historyUrl } from "~/features/history/history";
import { asTyped, readersOf } from "~/features/items/form";
import { historyIdOf } from "~/features/items/item";
import { PUBLISH_AT_HINT } from "~/features/items/publishing";
import { PAGE, PAGE_FIELDS, PAGE_WORDS } from "~/features/pages/page";
import { getPage } from "~/features/pages/pages.server";
import { changePage, createPage } from "~/features/pages/store.server";
import { OLD_ADDRESSES_HINT } from "~/features/redirects/labels";
import { pathOf } from "~/lib/http/paths";
import { failWith } from "~/lib/http/refusal.server";
import { slugify } from "~/lib/input/fold";
import { FieldGroup, InputField, TextAreaField } from "~/ui/Field";
import { EditDialog } from "~/ui/panel/EditForm";
import { useTypedForm } from "~/ui/panel/use-typed-form";
import { SwitchField } from "~/ui/Switch";
import { editAction, loadForm } from "../shell/edit.server";
import { saveItem } from "../shell/items.server";
import type { Route } from "./+types/page-dialog";

const FIELDS = readersOf(PAGE_FIELDS);

export async function loader(args: Route.LoaderArgs) {
  const { id } = args.params;
  return loadForm(args, FIELDS, async () =>
    asTyped(PAGE_FIELDS, id ? await getPage(id).catch(failWith()) : {}),
  );
}

export const action = editAction(FIELDS, (sent) =>
  saveItem(sent, PAGE, { create: createPage, change: changePage }),
);

export default function PageDialog({ loaderData: state, params: { id } }: Route.ComponentProps) {
  const form = useTypedForm(FIELDS, state, PAGE_WORDS);
  const { values, errors, field, flag } = form;
  const path = pathOf("page", id ?? slugify(values.title));
  return (
    <EditDialog
      form={form}
      size="large"
      title={id ? "Yazıyı Düzenle" : "Yeni Yazı Ekle"}
      failure="Yazı kaydedilemedi"
      historyUrl={id && historyUrl(historyIdOf(PAGE, id))}
    >
      <InputField
        {...field("title")}
        aria-required
        hint={
          id ? `Başlığı değişse de adresi ${path} kalır.` : "Adresi bu başlıktan oluşur ve sonradan değişmez."
        }
      />
      <ArticleField form={form} name="article" where="Başlığın altında görünür." isWide />
      <div>
        <SwitchField {...flag("isHidden")} effect="ziyaretçilere gösterme" />
        <SwitchField {...flag("inFooter")} effect="her sayfanın altında bağlantısı olsun" />
      </div>
      <InputField {...field("publishAt")} type="datetime-local" hint={PUBLISH_AT_HINT} />
      <SeoFields
        form={form}
        noIndex={form.flag("isNoIndex")}
        usual={pageResult(values.title, summaryOf(values.article))}
        path={path}
      />
      <FieldGroup title="Eski Adresler" summary={values.oldAddresses} isOpen={Boolean(errors.oldAddresses)}>
        <TextAreaField {...field("oldAddresses")} rows={2} hint={OLD_ADDRESSES_HINT} />
      </FieldGroup>
      <ArticlePictureField />
    </EditDialog>
  );
}
