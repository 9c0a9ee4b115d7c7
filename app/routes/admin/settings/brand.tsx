import type { CSSProperties } from "react";
import { DEFAULT_ACCENT, shadesOf } from "~/features/settings/colors";
import { SITE_LABELS } from "~/features/settings/site";
import { changeSite, getSite } from "~/features/settings/site.server";
import { Removal, SITE_WORDS, unlessRemovedBy } from "~/features/settings/SiteForm";
import { SCREENS } from "~/lib/http/screens";
import { textOf } from "~/lib/input/form";
import { Card } from "~/ui/Card";
import { InputField } from "~/ui/Field";
import { LogoMark } from "~/ui/LogoMark";
import { EditForm } from "~/ui/panel/EditForm";
import { PictureField } from "~/ui/panel/PictureField";
import { Screen } from "~/ui/panel/Screen";
import { useTypedForm } from "~/ui/panel/use-typed-form";
import { editAction, loadForm } from "../shell/edit.server";
import type { Route } from "./+types/brand";
import styles from "~/features/settings/SiteForm.module.css";

const FIELDS = {
  iconUrl: unlessRemovedBy("removeIcon"),
  // A colour field can't be empty, so Makara's own colour stands for none.
  accentColor: (form: FormData, name: string) =>
    unlessRemovedBy("removeColor")(form, name).replace(DEFAULT_ACCENT, ""),
  removeIcon: textOf,
  removeColor: textOf,
};

/** The header that `redirectDocument` sets. The colours and the icon change only with a full page load. */
const RELOAD = { "X-Remix-Reload-Document": "true" };

export const loader = (args: Route.LoaderArgs) => loadForm(args, FIELDS, getSite);

export const action = editAction(
  FIELDS,
  async ({ actor, screen, changesTo, redirectTo }) => {
    await changeSite(actor, changesTo);
    return redirectTo(screen.url(), "Simge ve renk kaydedildi", RELOAD);
  },
  { field: "iconUrl", use: "icon" },
);

export default function Brand({ loaderData: state }: Route.ComponentProps) {
  const form = useTypedForm(FIELDS, state, SITE_WORDS, ({ values }) => ({
    ...values,
    // An unsaved removal is shown as the old value with its checkbox ticked.
    iconUrl: values.iconUrl || values.removeIcon,
    accentColor: values.accentColor || values.removeColor,
  }));
  const { start, values } = form;
  const icon = form.chosenPicture ?? values.iconUrl;
  const color = /^#[\da-f]{6}$/i.test(values.accentColor) ? values.accentColor : DEFAULT_ACCENT;
  return (
    <Screen hasForm>
      <Card title={SCREENS.brand.title} isNarrow>
        <EditForm form={form} failure="Kaydedilemedi">
          <div className={styles.sample} style={shadesOf(color) as CSSProperties} aria-hidden>
            {icon ? <img src={icon} alt="" /> : <LogoMark size={48} />}
            <strong>Bağlantı</strong>
            <span>Düğme</span>
          </div>
          <InputField
            {...form.field("accentColor")}
            type="color"
            defaultValue={start.values.accentColor || DEFAULT_ACCENT}
            hint="Düğmelerin ve bağlantıların rengi. Okunmuyorsa tonu ayarlanır."
          />
          <Removal
            name="removeColor"
            value={start.values.accentColor}
            defaultChecked={start.values.removeColor !== ""}
            label="Makara’nın renklerine dön"
          />
          <input type="hidden" name="iconUrl" defaultValue={start.values.iconUrl} />
          <Removal
            name="removeIcon"
            value={start.values.iconUrl}
            defaultChecked={start.values.removeIcon !== ""}
            label="Simgeyi kaldır"
          />
          <PictureField
            form={form}
            label={SITE_LABELS.iconUrl}
            hint="En iyisi 512×512. Sekmede, ana ekranda ve paylaşılan bağlantılarda görünür; yoksa logonuz kullanılır."
          />
        </EditForm>
      </Card>
    </Screen>
  );
}
