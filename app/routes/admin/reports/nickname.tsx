import { addNickname, suggestGames } from "~/features/games/admin/naming.server";
import { isShownPage } from "~/features/portal/redirects.server";
import { NICKNAME_TITLE } from "~/features/reports/ListCards";
import { searchTerm } from "~/lib/http/search-params";
import { textOf } from "~/lib/input/form";
import { InputField, SuggestingField } from "~/ui/Field";
import { EditDialog } from "~/ui/panel/EditForm";
import { useTypedForm } from "~/ui/panel/use-typed-form";
import { editAction, loadForm } from "../shell/edit.server";
import type { Route } from "./+types/nickname";

const FIELDS = { target: textOf, nicknames: textOf };
const WORDS = { labels: { target: "Oyun", nicknames: "Takma Ad" } };

const HIDDEN = { text: "Takma ad eklendi, ama oyun gizli olduğu sürece bulunmaz.", tone: "warning" } as const;

export async function loader(args: Route.LoaderArgs) {
  const subject = searchTerm(args.url.searchParams.get("term"));
  const state = await loadForm(args, FIELDS, async () => ({ nicknames: subject }));
  return { state: { ...state, subject }, titles: await suggestGames() };
}

export const action = editAction(FIELDS, async ({ actor, values, toScreen }) => {
  const page = await addNickname(actor, values.nicknames, values.target);
  return toScreen((await isShownPage(page)) ? "Takma ad eklendi" : HIDDEN);
});

export default function Nickname({ loaderData: { state, titles } }: Route.ComponentProps) {
  const form = useTypedForm(FIELDS, state, WORDS);
  return (
    <EditDialog form={form} title={NICKNAME_TITLE} submitLabel="Takma Adı Ekle" failure="Takma ad eklenemedi">
      <SuggestingField {...form.field("target")} suggestions={titles} />
      <InputField {...form.field("nicknames")} hint="Bunu arayan, o oyunu bulur." />
    </EditDialog>
  );
}
