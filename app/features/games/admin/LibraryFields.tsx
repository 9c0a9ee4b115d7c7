import { FACT_NAMES, PAYS_LABELS } from "~/features/catalogue/facts";
import { formatNumber } from "~/lib/input/format";
import { FieldGroup, Fields, InputField, Options, SelectField, TextAreaField } from "~/ui/Field";
import { ArticleField, callsForEditor } from "~/features/articles/ArticleField";
import type { TypedForm } from "~/ui/panel/use-typed-form";
import { gameResult } from "~/features/articles/seo";
import { SeoFields } from "~/features/articles/SeoFields";
import { OLD_ADDRESSES_HINT } from "~/features/redirects/labels";
import { pathOf } from "~/lib/http/paths";
import { slugify } from "~/lib/input/fold";
import { GAME_LABELS, type CategoryChoice } from "../game";
import type { GameValues } from "./game-form";
import styles from "./GameForm.module.css";

/** The optional part of a game's dialog, folded away. */
export function LibraryFields({
  id,
  form,
  categories,
}: {
  id?: string;
  form: TypedForm<GameValues>;
  categories: CategoryChoice[];
}) {
  const { start, values, errors, field } = form;
  const hasError = (names: string[]) => names.some((name) => errors[name]);
  const chosen = categories.filter(({ slug }) => values.categories?.includes(slug)).map(({ name }) => name);
  const knownFacts = FACT_NAMES.filter((name) => values[name]).length;
  return (
    <>
      <FieldGroup
        title="Kategoriler ve takma adlar"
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
                defaultChecked={start.values.categories?.includes(slug)}
              />
              {name}
            </label>
          ))}
        </fieldset>
        <InputField
          {...field("nicknames")}
          hint="Ziyaretçilerin bu oyunu ararken yazdığı başka adlar, virgülle: dede, zeus."
        />
      </FieldGroup>
      <FieldGroup
        title="Oyun bilgileri"
        summary={knownFacts > 0 ? `${knownFacts} alan dolu` : ""}
        isOpen={hasError(FACT_NAMES)}
      >
        <Fields columns>
          <InputField {...field("rtp")} inputMode="decimal" hint="Yüzde, 96,50 gibi." />
          <InputField {...field("reels")} inputMode="numeric" />
          <InputField {...field("rows")} inputMode="numeric" />
          <SelectField {...field("pays")}>
            <Options labels={{ "": "Bilinmiyor", ...PAYS_LABELS }} />
          </SelectField>
          <InputField {...field("ways")} inputMode="numeric" />
          <InputField {...field("released")} hint="2023-07 ya da 2023." />
        </Fields>
      </FieldGroup>
      <FieldGroup
        title="Yazı ve eski adresler"
        summary={values.article && `${formatNumber(values.article.length)} karakter`}
        isOpen={hasError(["article", "oldAddresses"]) || callsForEditor(form)}
      >
        <ArticleField form={form} name="article" where="Oyun sayfasında, benzer oyunların altında görünür." />
        <TextAreaField {...field("oldAddresses")} rows={2} hint={OLD_ADDRESSES_HINT} />
      </FieldGroup>
      <SeoFields form={form} usual={gameResult(values)} path={pathOf("game", id ?? slugify(values.title))} />
    </>
  );
}
