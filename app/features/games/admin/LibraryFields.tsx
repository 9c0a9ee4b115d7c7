import { ArticleField, needsOpenEditor } from "~/features/articles/ArticleField";
import { gameResult } from "~/features/articles/seo";
import { SeoFields } from "~/features/articles/SeoFields";
import type { Field } from "~/features/items/fields";
import { OLD_ADDRESSES_HINT } from "~/features/redirects/labels";
import { pathOf } from "~/lib/http/paths";
import { slugify } from "~/lib/input/fold";
import { formatNumber } from "~/lib/input/format";
import {
  FieldGroup,
  Fields,
  InputField,
  Options,
  SelectField,
  SuggestingField,
  TextAreaField,
} from "~/ui/Field";
import type { TypedForm } from "~/ui/panel/use-typed-form";
import { FACT_NAMES, GAME_FIELDS, GAME_LABELS, type CategoryChoice } from "../game";
import type { GameValues } from "./game-form";
import styles from "./GameForm.module.css";

type FactFieldProps = { fact: Field } & ReturnType<TypedForm<GameValues>["field"]>;

function FactField({ fact, ...control }: FactFieldProps) {
  if (fact.type === "choice")
    return (
      <SelectField {...control} hint={fact.fact?.hint}>
        <Options labels={{ "": "Bilinmiyor", ...fact.choices }} />
      </SelectField>
    );
  const inputMode = fact.type === "percent" ? "decimal" : fact.type === "wholeNumber" ? "numeric" : undefined;
  return <InputField {...control} hint={fact.fact?.hint} inputMode={inputMode} />;
}

interface LibraryFieldsProps {
  id?: string;
  form: TypedForm<GameValues>;
  categories: CategoryChoice[];
  /** Those in use. */
  providers: string[];
}

/** The optional part of a game's dialog, in collapsed groups. */
export function LibraryFields({ id, form, categories, providers }: LibraryFieldsProps) {
  const { start, values, errors, field } = form;
  const hasError = (names: string[]) => names.some((name) => errors[name]);
  const chosen = categories.filter(({ slug }) => values.categories.includes(slug)).map(({ name }) => name);
  const knownFacts = FACT_NAMES.filter((name) => values[name]).length;
  return (
    <>
      <FieldGroup
        title="Kategoriler ve Takma Adlar"
        summary={[...chosen, values.nicknames].filter(Boolean).join(", ")}
        isOpen={hasError(["categories", "nicknames"])}
      >
        <fieldset className={styles.categories} aria-label={GAME_LABELS.categories}>
          {categories.map(({ slug, name }) => (
            <label key={slug}>
              <input
                type="checkbox"
                name="categories"
                value={slug}
                defaultChecked={start.values.categories.includes(slug)}
              />
              {name}
            </label>
          ))}
        </fieldset>
        <InputField {...field("nicknames")} hint="Aramada bulunacağı başka adlar: dede, zeus." />
      </FieldGroup>
      <FieldGroup
        title="Oyun Bilgileri"
        summary={knownFacts > 0 ? `${knownFacts} alan dolu` : ""}
        isOpen={hasError(FACT_NAMES)}
      >
        <Fields columns>
          <SuggestingField {...field("provider")} suggestions={providers} />
          {FACT_NAMES.filter((name) => name !== "provider").map((name) => (
            <FactField key={name} fact={GAME_FIELDS[name]} {...field(name)} />
          ))}
        </Fields>
      </FieldGroup>
      <FieldGroup
        title="Yazı ve Eski Adresler"
        summary={values.article && `${formatNumber(values.article.length)} karakter`}
        isOpen={hasError(["article", "oldAddresses"]) || needsOpenEditor(form)}
      >
        <ArticleField form={form} name="article" where="Oyun sayfasında, benzer oyunların altında görünür." />
        <TextAreaField {...field("oldAddresses")} rows={2} hint={OLD_ADDRESSES_HINT} />
      </FieldGroup>
      <SeoFields
        form={form}
        noIndex={form.flag("isNoIndex")}
        usual={gameResult(values)}
        path={pathOf("game", id ?? slugify(values.title))}
      />
    </>
  );
}
