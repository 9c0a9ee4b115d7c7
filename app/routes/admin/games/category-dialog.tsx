import { summaryOf } from "~/features/articles/markdown";
import { categoryResult, SEO_FIELDS } from "~/features/articles/seo";
import { SeoFields } from "~/features/articles/SeoFields";
import {
  changeCategory,
  createCategory,
  getCategory,
  historyIdOf,
} from "~/features/games/categories/categories.server";
import { CATEGORY_LABELS, CATEGORY_WORDS, type Category } from "~/features/games/categories/category";
import { historyUrl } from "~/features/history/history";
import { OLD_ADDRESSES_HINT } from "~/features/redirects/labels";
import { slugify } from "~/lib/input/fold";
import { pathOf } from "~/lib/http/paths";
import { failWith } from "~/lib/http/refusal.server";
import { isChecked, textOf } from "~/lib/input/form";
import { InputField, TextAreaField } from "~/ui/Field";
import { ArticleField, ArticlePictureField } from "~/features/articles/ArticleField";
import { EditDialog } from "~/ui/panel/EditForm";
import { useTypedForm } from "~/ui/panel/use-typed-form";
import { SwitchField } from "~/ui/Switch";
import { once } from "../shell/action.server";
import { editAction, loadForm } from "../shell/edit.server";
import type { Route } from "./+types/category-dialog";

const FIELDS = { name: textOf, article: textOf, oldAddresses: textOf, isHidden: isChecked, ...SEO_FIELDS };

const asTyped = (category: Category) => ({ ...category, oldAddresses: category.oldAddresses.join("\n") });

export async function loader(args: Route.LoaderArgs) {
  const { slug } = args.params;
  const loadStored = async () =>
    slug ? asTyped(await getCategory(slug).catch(failWith())) : { seoTitle: "", seoDescription: "" };
  return { state: await loadForm(args, FIELDS, loadStored), historyId: slug && historyIdOf(slug) };
}

export const action = editAction(
  FIELDS,
  async ({ params: { slug }, actor, form, values, changesTo, toScreen }) => {
    if (slug) await changeCategory(actor, slug, (stored) => changesTo(asTyped(stored)));
    else await once(form, () => createCategory(actor, values));
    return toScreen(slug ? "Kategori güncellendi" : "Kategori listenin sonuna eklendi");
  },
);

export default function CategoryDialog({
  loaderData: { state, historyId },
  params: { slug },
}: Route.ComponentProps) {
  const form = useTypedForm(FIELDS, state, CATEGORY_WORDS);
  const { values } = form;
  return (
    <EditDialog
      form={form}
      title={slug ? "Kategoriyi Düzenle" : "Yeni Kategori Ekle"}
      submitLabel={slug ? "Kategoriyi Güncelle" : "Kategoriyi Ekle"}
      failure={slug ? "Kategori güncellenemedi" : "Kategori eklenemedi"}
      historyUrl={historyId && historyUrl(historyId)}
    >
      <InputField
        {...form.field("name")}
        aria-required
        hint={
          slug
            ? `Adı değişse de adresi ${pathOf("category", slug)} kalır.`
            : "Adresi bu addan oluşur ve sonradan değişmez."
        }
      />
      <SwitchField
        name="isHidden"
        label={`${CATEGORY_LABELS.isHidden}: ziyaretçilere gösterme`}
        defaultChecked={form.start.values.isHidden}
      />
      <ArticleField
        form={form}
        name="article"
        where="İlk paragrafı oyunların üstünde, kalanı altında görünür."
      />
      <TextAreaField {...form.field("oldAddresses")} rows={2} hint={OLD_ADDRESSES_HINT} />
      <SeoFields
        form={form}
        usual={categoryResult(values.name, summaryOf(values.article))}
        path={pathOf("category", slug ?? slugify(values.name))}
      />
      <ArticlePictureField />
    </EditDialog>
  );
}
