import {
  addOldAddress,
  addressesTable,
  removeOldAddress,
  suggestTargets,
} from "~/features/addresses/addresses.server";
import { GAME_LABELS } from "~/features/games/game";
import { isShownPage } from "~/features/portal/redirects.server";
import { pageNumber, searchTerm } from "~/lib/http/search-params";
import { textOf } from "~/lib/input/form";
import { Card, CardPairs, Note } from "~/ui/Card";
import { FieldGroup, InputField, SuggestingField } from "~/ui/Field";
import { EditForm } from "~/ui/panel/EditForm";
import { ListSearch, PagedFooter, RowLink, Rows, RowText } from "~/ui/panel/ListParts";
import { useScreen } from "~/ui/panel/panel";
import { Screen } from "~/ui/panel/Screen";
import { useTypedForm } from "~/ui/panel/use-typed-form";
import { EmptyMessage } from "~/ui/Table";
import { editAction, loadForm } from "../shell/edit.server";
import type { Route } from "./+types/old-addresses";

const FIELDS = { oldAddresses: textOf, target: textOf };
const WORDS = { labels: { oldAddresses: GAME_LABELS.oldAddresses, target: "Gideceği Sayfa" } };

const NOT_SHOWN = {
  text: "Yönlendirme eklendi, ama o sayfa gizli ya da boş olduğu sürece çalışmaz.",
  tone: "warning",
} as const;

export async function loader(args: Route.LoaderArgs) {
  const query = args.url.searchParams;
  const term = searchTerm(query.get("q"));
  const subject = query.get("address") ?? "";
  return {
    term,
    list: await addressesTable(term, pageNumber(query.get("page"))),
    targets: await suggestTargets(),
    state: { ...(await loadForm(args, FIELDS, async () => ({ oldAddresses: subject }))), subject },
  };
}

export const action = editAction(FIELDS, async ({ url, actor, form, values, toScreen }) => {
  // The deletion's dialog uses this action too.
  const removed = textOf(form, "remove");
  if (removed) {
    await removeOldAddress(actor, removed);
    return toScreen(`${removed} artık yönlendirilmiyor`);
  }
  const page = await addOldAddress(actor, values.oldAddresses, values.target.replace(`${url.origin}/`, "/"));
  return toScreen((await isShownPage(page)) ? "Yönlendirme eklendi" : NOT_SHOWN);
});

export default function OldAddresses({ loaderData }: Route.ComponentProps) {
  const { list, term, targets, state } = loaderData;
  const { items, total } = list;
  const { dialogUrl } = useScreen();
  const form = useTypedForm(FIELDS, state, WORDS);
  const isBegun = Boolean(state.subject || form.start.isRecalled);
  return (
    <Screen hasForm>
      <Card title="Yönlendirmeler" isTitleHidden>
        <FieldGroup
          key={String(isBegun)}
          title="Yönlendirme Ekle"
          isOpen={isBegun || Boolean(form.outcome) || (total === 0 && !term)}
        >
          <Note>
            Eski adrese gelenler yeni sayfaya gider. Çok sayıda adres için içe aktarılan dosyaya "
            {GAME_LABELS.oldAddresses}" sütunu ekleyin.
          </Note>
          <EditForm form={form} failure="Yönlendirme kaydedilemedi" submitLabel="Yönlendir">
            <CardPairs>
              <InputField
                {...form.field("oldAddresses")}
                inputMode="url"
                autoCapitalize="none"
                hint="/sweet-bonanza-demo-oyna/, /?p=123 ya da adresin tamamı."
              />
              <SuggestingField
                {...form.field("target")}
                suggestions={targets}
                hint="Bir oyunun, kategorinin ya da yazının adı; Ana Sayfa ya da İletişim de olur."
              />
            </CardPairs>
          </EditForm>
        </FieldGroup>
        <ListSearch label="Yönlendirmelerde ara" placeholder="Adres ya da ad ara..." term={term} />
        {total === 0 && (
          <EmptyMessage>{term ? "Buna uyan bir yönlendirme yok" : "Henüz yönlendirme yok"}</EmptyMessage>
        )}
        <Rows>
          {items.map(({ address, path, name }) => (
            <li key={address}>
              <RowText>
                <p>{address}</p>
                <Note>
                  <a href={path} target="_blank">
                    → {name}
                  </a>
                </Note>
              </RowText>
              <RowLink action="delete" name={address} to={dialogUrl("delete", { remove: address })} />
            </li>
          ))}
        </Rows>
        {total > 0 && <PagedFooter label="Yönlendirme sayfaları" noun="adres" paged={list} />}
      </Card>
    </Screen>
  );
}
