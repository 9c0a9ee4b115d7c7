import { ArticleField, ArticlePictureField } from "~/features/articles/ArticleField";
import { summaryOf } from "~/features/articles/markdown";
import { categoryResult } from "~/features/articles/seo";
import { SeoFields } from "~/features/articles/SeoFields";
import { changeCategory, createCategory, getCategory } from "~/features/games/categories/categories.server";
import { CATEGORY, CATEGORY_FIELDS, CATEGORY_WORDS } from "~/features/games/categories/category";
import { historyUrl, type Actor } from "~/features/history/history";
import { asTyped, readersOf } from "~/features/items/form";
import { historyIdOf } from "~/features/items/item";
import { OLD_ADDRESSES_HINT } from "~/features/redirects/labels";
import { pathOf } from "~/lib/http/paths";
import { failWith } from "~/lib/http/refusal.server";
import { slugify } from "~/lib/input/fold";
import { InputField, TextAreaField } from "~/ui/Field";
import { EditDialog } from "~/ui/panel/EditForm";
import { useTypedForm } from "~/ui/panel/use-typed-form";
import { SwitchField } from "~/ui/Switch";
import { editAction, loadForm } from "../shell/edit.server";
import { saveItem } from "../shell/items.server";
import type { Route } from "./+types/category-dialog";

const FIELDS = readersOf(CATEGORY_FIELDS);

export async function loader(args: Route.LoaderArgs) {
  const { slug } = args.params;
  const loadStored = async () =>
    asTyped(CATEGORY_FIELDS, slug ? await getCategory(slug).catch(failWith()) : {});
  return loadForm(args, FIELDS, loadStored);
}

const create = async (actor: Actor, input: unknown) => ({ _id: await createCategory(actor, input) });

export const action = editAction(FIELDS, (sent) =>
  saveItem(sent, CATEGORY, { create, change: changeCategory }, "Kategori listenin sonuna eklendi"),
);

export default function CategoryDialog({ loaderData: state, params: { slug } }: Route.ComponentProps) {
  const form = useTypedForm(FIELDS, state, CATEGORY_WORDS);
  const { values } = form;
  return (
    <EditDialog
      form={form}
      title={slug ? "Kategoriyi Düzenle" : "Yeni Kategori Ekle"}
      submitLabel={slug ? "Kategoriyi Güncelle" : "Kategoriyi Ekle"}
      failure={slug ? "Kategori güncellenemedi" : "Kategori eklenemedi"}
      historyUrl={slug && historyUrl(historyIdOf(CATEGORY, slug))}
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
      <SwitchField {...form.flag("isHidden")} effect="ziyaretçilere gösterme" />
      <ArticleField
        form={form}
        name="article"
        where="İlk paragrafı oyunların üstünde, kalanı altında görünür."
      />
      <TextAreaField {...form.field("oldAddresses")} rows={2} hint={OLD_ADDRESSES_HINT} />
      <SeoFields
        form={form}
        noIndex={form.flag("isNoIndex")}
        usual={categoryResult(values.name, summaryOf(values.article))}
        path={pathOf("category", slug ?? slugify(values.name))}
      />
      <ArticlePictureField />
    </EditDialog>
  );
}
