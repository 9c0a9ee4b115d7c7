import { ArticleField, ArticlePictureField } from "~/features/articles/ArticleField";
import { summaryOf } from "~/features/articles/markdown";
import { pageResult, SEO_FIELDS } from "~/features/articles/seo";
import { SeoFields } from "~/features/articles/SeoFields";
import { historyUrl } from "~/features/history/history";
import { PAGE_LABELS, PAGE_WORDS, type Page } from "~/features/pages/page";
import { getPage } from "~/features/pages/pages.server";
import { changePage, createPage, historyIdOfPage } from "~/features/pages/store.server";
import { OLD_ADDRESSES_HINT } from "~/features/redirects/labels";
import { pathOf } from "~/lib/http/paths";
import { failWith } from "~/lib/http/refusal.server";
import { slugify } from "~/lib/input/fold";
import { isChecked, textOf } from "~/lib/input/form";
import { FieldGroup, InputField, TextAreaField } from "~/ui/Field";
import { EditDialog } from "~/ui/panel/EditForm";
import { useTypedForm } from "~/ui/panel/use-typed-form";
import { SwitchField } from "~/ui/Switch";
import { once } from "../shell/action.server";
import { editAction, loadForm } from "../shell/edit.server";
import type { Route } from "./+types/page-dialog";

const FIELDS = {
  title: textOf,
  article: textOf,
  oldAddresses: textOf,
  isHidden: isChecked,
  inFooter: isChecked,
  ...SEO_FIELDS,
};

const asTyped = (page: Page) => ({ ...page, oldAddresses: page.oldAddresses.join("\n") });

export async function loader(args: Route.LoaderArgs) {
  const { id } = args.params;
  const loadStored = async () =>
    id ? asTyped(await getPage(id).catch(failWith())) : { seoTitle: "", seoDescription: "" };
  return { state: await loadForm(args, FIELDS, loadStored), historyId: id && historyIdOfPage(id) };
}

export const action = editAction(
  FIELDS,
  async ({ params: { id }, actor, form, values, changesTo, toScreen }) => {
    if (id) await changePage(actor, id, (stored) => changesTo(asTyped(stored)));
    else await once(form, () => createPage(actor, values));
    return toScreen(id ? "Yazı güncellendi" : "Yazı eklendi");
  },
);

export default function PageDialog({
  loaderData: { state, historyId },
  params: { id },
}: Route.ComponentProps) {
  const form = useTypedForm(FIELDS, state, PAGE_WORDS);
  const { start, values, errors, field } = form;
  const path = pathOf("page", id ?? slugify(values.title));
  return (
    <EditDialog
      form={form}
      size="large"
      title={id ? "Yazıyı Düzenle" : "Yeni Yazı Ekle"}
      failure="Yazı kaydedilemedi"
      historyUrl={historyId && historyUrl(historyId)}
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
        <SwitchField
          name="isHidden"
          label={`${PAGE_LABELS.isHidden}: ziyaretçilere gösterme`}
          defaultChecked={start.values.isHidden}
        />
        <SwitchField
          name="inFooter"
          label={`${PAGE_LABELS.inFooter}: her sayfanın altında bağlantısı olsun`}
          defaultChecked={start.values.inFooter}
        />
      </div>
      <SeoFields form={form} usual={pageResult(values.title, summaryOf(values.article))} path={path} />
      <FieldGroup title="Eski adresler" summary={values.oldAddresses} isOpen={Boolean(errors.oldAddresses)}>
        <TextAreaField {...field("oldAddresses")} rows={2} hint={OLD_ADDRESSES_HINT} />
      </FieldGroup>
      <ArticlePictureField />
    </EditDialog>
  );
}
