import { addNickname, suggestGames } from "~/features/games/admin/addresses.server";
import { isShownPage } from "~/features/portal/redirects.server";
import { NICKNAME_TITLE } from "~/features/reports/AudienceCards";
import { textsOf } from "~/lib/input/form";
import { orRefusal, unlessAnswered } from "~/lib/http/refusal";
import { searchTerm } from "~/lib/http/search-params";
import { InputField, SuggestingField } from "~/ui/Field";
import { EditForm, FormMessages } from "~/ui/panel/EditForm";
import { REPORTS_PATH, reportsUrl } from "~/ui/panel/panel";
import { useTypedValues } from "~/ui/panel/use-typed-values";
import type { Route } from "./+types/nickname";
import { panelOf } from "./action.server";
import { editAction, loadForm } from "./edit.server";
import { redirectWithNotice } from "./notices.server";

const FAILED = "Takma ad eklenemedi";

const HIDDEN = { text: "Takma ad eklendi, ama oyun gizli olduğu sürece bulunmaz.", tone: "warning" } as const;

const readForm = (form: FormData) => textsOf(form, ["target", "nicknames"]);

export async function loader(args: Route.LoaderArgs) {
  const start = async () => ({ target: "", nicknames: searchTerm(args.url.searchParams.get("term")) });
  return { state: await loadForm(args, readForm, start, REPORTS_PATH), titles: await suggestGames() };
}

export const action = (args: Route.ActionArgs) =>
  editAction(args, {
    read: readForm,
    alertFor: () => FAILED,
    async work({ values }) {
      const page = await addNickname(panelOf(args).actor, values.nicknames, values.target);
      return redirectWithNotice(
        args.context,
        reportsUrl(args.url.search),
        (await isShownPage(page)) ? "Takma ad eklendi" : HIDDEN,
      );
    },
  });

export const clientAction = ({ serverAction }: Route.ClientActionArgs) => orRefusal(serverAction, FAILED);

export const shouldRevalidate = unlessAnswered;

export default function Nickname({
  loaderData: { state, titles },
  actionData: outcome,
}: Route.ComponentProps) {
  const { values, field, formProps } = useTypedValues(state, readForm, outcome);
  return (
    <EditForm title={NICKNAME_TITLE} submitLabel="Takma Adı Ekle" {...formProps}>
      <FormMessages start={formProps.start} values={values} outcome={outcome} words={{ labels: {} }} />
      <SuggestingField {...field("target")} label="Oyun" suggestions={titles} />
      <InputField {...field("nicknames")} label="Takma Ad" hint="Bunu arayan, o oyunu bulur." />
    </EditForm>
  );
}
