import { OLD_ADDRESSES_HINT } from "~/features/games/admin/LibraryFields";
import {
  changeCategory,
  createCategory,
  getCategory,
  historyIdOf,
} from "~/features/games/categories/categories.server";
import { CATEGORY_LABELS, CATEGORY_WORDS, type Category } from "~/features/games/categories/category";
import { formOf, isChecked, textsOf } from "~/lib/input/form";
import { pathOf } from "~/lib/http/paths";
import { orRefusal, unlessAnswered } from "~/lib/http/refusal";
import { failWith } from "~/lib/http/refusal.server";
import { InputField, TextAreaField } from "~/ui/Field";
import { ArticleField } from "~/ui/panel/ArticleField";
import { EditForm, FormMessages } from "~/ui/panel/EditForm";
import { CATEGORIES_PATH } from "~/ui/panel/panel";
import { useTypedValues } from "~/ui/panel/use-typed-values";
import { SwitchField } from "~/ui/Switch";
import type { Route } from "./+types/category-dialog";
import { once, panelOf } from "./action.server";
import { editAction, loadForm } from "./edit.server";

const readForm = (form: FormData) => ({
  ...textsOf(form, ["name", "article", "oldAddresses"]),
  isHidden: isChecked(form, "isHidden"),
});

const valuesOf = (category?: Category) =>
  readForm(formOf({ ...category, oldAddresses: category?.oldAddresses.join("\n") ?? "" }));

const alertFor = (slug?: string) => (slug ? "Kategori güncellenemedi" : "Kategori eklenemedi");

export async function loader(args: Route.LoaderArgs) {
  const { slug } = args.params;
  const loadStored = async () => valuesOf(slug ? await getCategory(slug).catch(failWith()) : undefined);
  return {
    state: await loadForm(args, readForm, loadStored, CATEGORIES_PATH),
    historyId: slug && historyIdOf(slug),
  };
}

export function action(args: Route.ActionArgs) {
  const { slug } = args.params;
  const { actor, toDashboard } = panelOf(args);
  return editAction(args, {
    read: readForm,
    alertFor: () => alertFor(slug),
    async work({ form, values, changesTo }) {
      if (slug) await changeCategory(actor, slug, (stored) => changesTo(valuesOf(stored)));
      else await once(form, () => createCategory(actor, values));
      return toDashboard(slug ? "Kategori güncellendi" : "Kategori listenin sonuna eklendi");
    },
  });
}

export const clientAction = ({ params, serverAction }: Route.ClientActionArgs) =>
  orRefusal(serverAction, alertFor(params.slug));

export const shouldRevalidate = unlessAnswered;

function CategoryForm({
  loaderData: { state, historyId },
  actionData: outcome,
  params: { slug },
}: Route.ComponentProps) {
  const { defaults, values, field, formProps } = useTypedValues(state, readForm, outcome);
  const text = (name: "name" | "article" | "oldAddresses") => ({
    ...field(name),
    label: CATEGORY_LABELS[name],
  });
  return (
    <EditForm
      title={slug ? "Kategoriyi Düzenle" : "Yeni Kategori"}
      submitLabel={slug ? "Güncelle" : "Kategoriyi Ekle"}
      itemId={historyId}
      {...formProps}
    >
      <FormMessages start={formProps.start} values={values} outcome={outcome} words={CATEGORY_WORDS} />
      <InputField
        {...text("name")}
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
        defaultChecked={defaults.isHidden}
      />
      <ArticleField
        {...text("article")}
        where="İlk paragrafı oyunların üstünde, kalanı altında görünür."
        typed={values.article}
      />
      <TextAreaField {...text("oldAddresses")} rows={2} hint={OLD_ADDRESSES_HINT} />
    </EditForm>
  );
}

export default function CategoryDialog(props: Route.ComponentProps) {
  return <CategoryForm key={props.params.slug} {...props} />;
}
