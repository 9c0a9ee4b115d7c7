import type { SyntheticEvent } from "react";
import { AI_MESSAGES } from "~/features/ai/messages";
import { ArticlePictureField } from "~/features/articles/ArticleField";
import {
  coverOfEmbed,
  PROVIDER_COVER_HOST,
  PROVIDER_GAME_HOST,
  providerAddressesOf,
  replaceHost,
} from "~/features/catalogue/hosts";
import { historyUrl } from "~/features/history/history";
import { PUBLISH_AT_HINT } from "~/features/items/publishing";
import { warningOfMark, type Mark } from "~/features/links/mark";
import type { Refusal } from "~/lib/http/refusal";
import { changeSearch } from "~/lib/http/search-params";
import { isWebAddress } from "~/lib/input/addresses";
import { slugify } from "~/lib/input/fold";
import type { FormState } from "~/lib/input/form";
import { isShowable } from "~/lib/input/pictures";
import { ADMIN_ICONS } from "~/ui/admin-icons";
import { Alert } from "~/ui/Alert";
import { ButtonLink } from "~/ui/Button";
import { Fields, InputField, TextAreaField } from "~/ui/Field";
import { ICONS } from "~/ui/Icon";
import { EditDialog, IntentButton } from "~/ui/panel/EditForm";
import { PANEL_LABELS, useMixedContentWarning } from "~/ui/panel/panel";
import { PictureField } from "~/ui/panel/PictureField";
import { useTypedForm } from "~/ui/panel/use-typed-form";
import { SwitchField } from "~/ui/Switch";
import { useSubmitting } from "~/ui/use-submitting";
import { Cover } from "../Cover";
import { GAME_LABELS, gameWords, type CategoryChoice } from "../game";
import { GAME_MESSAGES } from "../messages";
import {
  GAME_FORM,
  PICKER_FAILED,
  PICKER_TITLE,
  keepsCover,
  setAsideIn,
  typedSymbolOf,
  WHERE_CODE_IS,
  withPicked,
  type GameValues,
  type Picked,
} from "./game-form";
import { LibraryFields } from "./LibraryFields";
import styles from "./GameForm.module.css";

interface GameFormProps {
  id?: string;
  state: FormState<GameValues>;
  hosts: { game?: string; cover?: string };
  /** The files under /images/, one of which may stand in for the cover. */
  localCovers: string[];
  categories: CategoryChoice[];
  providers: string[];
  marks?: { embed?: Mark; cover?: Mark };
  picked?: Picked;
}

const rewriteHost =
  (from: string, to?: string) =>
  ({ currentTarget: input }: SyntheticEvent<HTMLInputElement>) => {
    const rewritten = replaceHost(input.value, from, to);
    if (rewritten !== input.value) input.value = rewritten;
  };

const coverHint = (providersCover: string) =>
  providersCover
    ? "Boş kalırsa sağlayıcının kapağı kullanılır."
    : "Pragmatic Play oyunlarında boş kalabilir.";

const PROVIDERS_OWN_SITE = /^(https?:\/\/)?(www\.)?pragmaticplay\.com\//i;

function embedHint(embed: string, symbol?: string) {
  if (symbol) return `Oyunun kodu: ${symbol}. Sağlayıcının kendi adresiyle kaydedilir.`;
  if (PROVIDERS_OWN_SITE.test(embed))
    return `Bu, oyunun tanıtım sayfası; içinde oyunun kodu yok. ${WHERE_CODE_IS}`;
  return isWebAddress(embed)
    ? "Oyunun açıldığı adres."
    : `Oyunun adresi ya da Pragmatic Play kodu. ${WHERE_CODE_IS}`;
}

/** Names what a pick of another game took out of the form. */
function SetAside({ values }: { values: GameValues }) {
  const labels = Object.keys(setAsideIn(values)).map((name) => Reflect.get(GAME_LABELS, name));
  return (
    <>
      <input type="hidden" name="setAside" value={values.setAside} />
      {labels.length > 0 && (
        <Alert tone="warning">
          <p>{`Oyun değiştiği için şunlar formdan çıkarıldı: ${labels.join(", ")}.`}</p>
          <IntentButton intent="bringBack" icon={ADMIN_ICONS.undo}>
            Geri Getir
          </IntentButton>
        </Alert>
      )}
    </>
  );
}

export function GameForm({
  id,
  state,
  picked,
  hosts,
  localCovers,
  categories,
  providers,
  marks,
}: GameFormProps) {
  const form = useTypedForm(GAME_FORM, state, gameWords(categories), (state) => withPicked(state, picked));
  const { start, values, field, flag } = form;
  const warningFor = useMixedContentWarning();
  const isDescribing = useSubmitting()?.get("intent") === "describe";

  const symbol = typedSymbolOf(values, start.base?.iframeUrl);
  const embed = symbol
    ? replaceHost(providerAddressesOf(symbol).iframeUrl, PROVIDER_GAME_HOST, hosts.game)
    : values.iframeUrl.trim();
  const ownCover = !symbol || keepsCover(values, symbol) ? values.coverUrl.trim() : "";
  const providersCover = replaceHost(coverOfEmbed(embed), PROVIDER_COVER_HOST, hosts.cover);
  const override = localCovers.find((path) => path === `/images/${slugify(values.title)}.webp`);
  const covers = [override ?? "", form.chosenPicture ?? (ownCover || providersCover)].filter(isShowable);

  function failure({ intent, fields }: Partial<Refusal>) {
    if (intent === "describe") return fields?.title ? "" : AI_MESSAGES.failed;
    if (intent === "pick") return PICKER_FAILED;
    return id ? GAME_MESSAGES.updateFailed : GAME_MESSAGES.addFailed;
  }

  /** Puts the draft's id in the current history entry, so that Back after the save doesn't reopen the form. */
  const putDraftInUrl = () =>
    history.replaceState(history.state, "", changeSearch(location.search, { draft: start.formId }));

  return (
    <EditDialog
      title={id ? "Oyunu Düzenle" : "Yeni Oyun Ekle"}
      submitLabel={id ? "Oyunu Güncelle" : "Oyunu Ekle"}
      historyUrl={id && historyUrl(id)}
      hasPreview
      form={form}
      failure={failure}
    >
      <input type="hidden" name="picked" value={start.values.picked} />
      <SetAside values={values} />
      <div className={styles.top}>
        <div className={styles.cover} role="img" aria-label="Kapak önizlemesi">
          <Cover key={covers.join()} title={values.title} covers={covers} />
        </div>
        <Fields>
          <InputField
            {...field("title")}
            aria-required
            action={
              <IntentButton intent="pick" onClick={putDraftInUrl}>
                {PICKER_TITLE}
              </IntentButton>
            }
          />
          <InputField
            {...field("coverUrl")}
            aria-required={!providersCover}
            placeholder={providersCover}
            hint={!values.coverUrl.trim() && coverHint(providersCover)}
            warning={
              warningFor(values.coverUrl) ??
              warningOfMark(marks?.cover, values.coverUrl === start.base?.coverUrl)
            }
            inputMode="url"
            onInput={rewriteHost(PROVIDER_COVER_HOST, hosts.cover)}
          />
        </Fields>
      </div>
      {override && override !== values.coverUrl && (
        <Alert tone="warning">
          Ziyaretçiler bu adresteki resmi değil, sunucudaki {override} dosyasını görüyor. Adresin geçerli
          olması için o dosyayı silin.
        </Alert>
      )}
      <InputField
        {...field("iframeUrl")}
        aria-required
        warning={warningFor(embed) ?? warningOfMark(marks?.embed, embed === start.base?.iframeUrl)}
        inputMode="url"
        autoCapitalize="none"
        spellCheck={false}
        hint={embedHint(embed, symbol)}
        onInput={rewriteHost(PROVIDER_GAME_HOST, hosts.game)}
        action={
          isWebAddress(embed) && (
            <ButtonLink to={embed} target="_blank" rel="noreferrer" icon={ICONS.newTab}>
              Dene
            </ButtonLink>
          )
        }
      />
      <div className={styles.description}>
        <TextAreaField
          {...field("description")}
          readOnly={isDescribing}
          hint={`${values.description.length} karakter. 150–200 karakter önerilir.`}
        />
        <IntentButton intent="describe" icon={ADMIN_ICONS.sparkle}>
          AI ile Oluştur
        </IntentButton>
        <input type="hidden" name="written" value={values.written} />
        <input type="hidden" name="original" value={values.original} />
        <input type="hidden" name="generated" value={values.generated} />
        {values.written && (
          <div className={styles.written}>
            <p>
              <small>Önceki Açıklama</small> {values.written}
            </p>
            <IntentButton intent="undescribe" icon={ADMIN_ICONS.undo}>
              {PANEL_LABELS.undo}
            </IntentButton>
          </div>
        )}
      </div>
      <div>
        <SwitchField {...flag("isFavorite")} effect="Popüler Oyunlar'da göster" />
        <SwitchField {...flag("isHidden")} effect="ziyaretçilere gösterme" />
        <SwitchField {...flag("isClosed")} effect="sayfası kalsın, oyun açılmasın" />
      </div>
      <InputField {...field("publishAt")} type="datetime-local" hint={PUBLISH_AT_HINT} />
      <LibraryFields id={id} form={form} categories={categories} providers={providers} />
      <PictureField form={form} label="Kapak Yükle" />
      <ArticlePictureField />
    </EditDialog>
  );
}
