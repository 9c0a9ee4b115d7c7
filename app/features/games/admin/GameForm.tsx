import { useState, type SyntheticEvent } from "react";
import { PROVIDER_COVER_HOST, PROVIDER_GAME_HOST, replaceHost } from "~/features/catalogue/hosts";
import { warningOfMark, type Mark } from "~/features/links/mark";
import { isWebAddress } from "~/lib/input/addresses";
import { slugify } from "~/lib/input/fold";
import { textOf } from "~/lib/input/form";
import type { FormOutcome, FormState } from "~/lib/input/form-state";
import { isShowable } from "~/lib/input/pictures";
import { ADMIN_ICONS } from "~/ui/admin-icons";
import { Alert } from "~/ui/Alert";
import { Button, ButtonLink } from "~/ui/Button";
import { Fields, InputField, TextAreaField } from "~/ui/Field";
import { ICONS } from "~/ui/Icon";
import { EditForm, FormMessages } from "~/ui/panel/EditForm";
import { PANEL_LABELS, useMixedContentWarning } from "~/ui/panel/panel";
import { PictureField } from "~/ui/panel/PictureField";
import { useTypedValues } from "~/ui/panel/use-typed-values";
import { SwitchField } from "~/ui/Switch";
import { useSubmitting } from "~/ui/use-submitting";
import { Cover } from "../Cover";
import { GAME_LABELS, GAME_WORDS } from "../game";
import { PICKER_TITLE, readGameForm, type GameValues } from "./game-form";
import styles from "./GameForm.module.css";
import { LibraryFields, type CategoryChoice } from "./LibraryFields";

interface GameFormProps {
  id?: string;
  state: FormState<GameValues>;
  hosts: { game?: string; cover?: string };
  /** The files under /images/, one of which may stand in for the cover. */
  localCovers: string[];
  categories: CategoryChoice[];
  marks?: { embed?: Mark; cover?: Mark };
  outcome?: FormOutcome<GameValues>;
}

const rewriteHost =
  (from: string, to?: string) =>
  ({ currentTarget: input }: SyntheticEvent<HTMLInputElement>) => {
    const rewritten = replaceHost(input.value, from, to);
    if (rewritten !== input.value) input.value = rewritten;
  };

export function GameForm({ id, state, hosts, localCovers, categories, marks, outcome }: GameFormProps) {
  const { defaults, values, formProps } = useTypedValues(state, readGameForm, outcome);
  const [chosenFile, setChosenFile] = useState<string>();
  const sent = useSubmitting();
  const warningFor = useMixedContentWarning();
  const errors = outcome?.fields ?? {};

  const override = localCovers.find((path) => path === `/images/${slugify(values.title)}.webp`);
  const covers = [override ?? "", chosenFile ?? values.coverUrl.trim()].filter(isShowable);
  const embed = values.iframeUrl.trim();
  const text = (name: "title" | "coverUrl" | "iframeUrl" | "description") => ({
    name,
    label: GAME_LABELS[name],
    defaultValue: defaults[name],
    error: errors[name],
    autoComplete: "off",
    "aria-required": name !== "description",
  });
  const side = (intent: string) => ({
    name: "intent",
    value: intent,
    disabled: Boolean(sent),
    busy: sent && textOf(sent, "intent") === intent,
  });

  return (
    <EditForm
      title={id ? "Oyunu Düzenle" : "Yeni Oyun Ekle"}
      submitLabel={id ? "Oyunu Güncelle" : "Oyunu Ekle"}
      itemId={id}
      hasPreview
      {...formProps}
    >
      <FormMessages start={formProps.start} values={values} outcome={outcome} words={GAME_WORDS} />
      <div className={styles.top}>
        <div className={styles.cover} role="img" aria-label="Kapak önizlemesi">
          <Cover key={covers.join()} title={values.title} covers={covers} />
        </div>
        <Fields>
          <InputField {...text("title")} action={<Button {...side("pick")}>{PICKER_TITLE}</Button>} />
          <InputField
            {...text("coverUrl")}
            warning={
              warningFor(values.coverUrl) ??
              warningOfMark(marks?.cover, values.coverUrl === state.base?.coverUrl)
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
        {...text("iframeUrl")}
        warning={warningFor(embed) ?? warningOfMark(marks?.embed, embed === state.base?.iframeUrl)}
        inputMode="url"
        hint="Oyunun açıldığı adres. Kaydetmeden önce yeni sekmede deneyebilirsiniz."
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
          {...text("description")}
          readOnly={side("describe").busy}
          hint={`${values.description.length} karakter. 150–200 karakter önerilir.`}
        />
        <Button {...side("describe")} icon={ADMIN_ICONS.sparkle}>
          AI ile Oluştur
        </Button>
        <input type="hidden" name="written" value={values.written} />
        <input type="hidden" name="original" value={values.original} />
        <input type="hidden" name="generated" value={values.generated} />
        {values.written && (
          <div className={styles.written}>
            <p>
              <small>Önceki açıklama</small> {values.written}
            </p>
            <Button {...side("undescribe")} icon={ADMIN_ICONS.undo}>
              {PANEL_LABELS.undo}
            </Button>
          </div>
        )}
      </div>
      <div>
        <SwitchField
          name="isFavorite"
          label={`${GAME_LABELS.isFavorite}: Popüler Oyunlar'da göster`}
          defaultChecked={defaults.isFavorite}
        />
        <SwitchField
          name="isHidden"
          label={`${GAME_LABELS.isHidden}: ziyaretçilere gösterme`}
          defaultChecked={defaults.isHidden}
        />
      </div>
      <LibraryFields {...{ defaults, values, errors, categories }} />
      <PictureField
        label="Kendi kapağınızı yükleyin"
        formId={formProps.start.formId}
        isRefused={"image" in errors}
        storedAs={outcome?.filledIn?.coverUrl}
        chosen={chosenFile}
        onChoose={setChosenFile}
      />
    </EditForm>
  );
}
