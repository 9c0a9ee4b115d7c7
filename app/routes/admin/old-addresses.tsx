import { Form, useLocation } from "react-router";
import {
  addOldAddress,
  addressesTable,
  removeOldAddress,
  suggestTargets,
} from "~/features/games/admin/addresses.server";
import styles from "~/features/games/admin/Library.module.css";
import { LibraryScreen, OLD_ADDRESSES_TITLE } from "~/features/games/admin/LibraryScreen";
import { GAME_LABELS } from "~/features/games/game";
import { isShownPage } from "~/features/portal/redirects.server";
import { textOf, textsOf } from "~/lib/input/form";
import { formatNumber } from "~/lib/input/format";
import { orRefusal, unlessAnswered } from "~/lib/http/refusal";
import { changeSearch, pageNumber, searchTerm } from "~/lib/http/search-params";
import { ADMIN_ICONS } from "~/ui/admin-icons";
import { Button } from "~/ui/Button";
import { Card, Note } from "~/ui/Card";
import { Fields, InputField, SuggestingField } from "~/ui/Field";
import { FilterForm, SearchInput } from "~/ui/FilterForm";
import { FormMessages, TypedForm } from "~/ui/panel/EditForm";
import { OLD_ADDRESSES_PATH, PANEL_LABELS, panelMeta } from "~/ui/panel/panel";
import { PagedFooter } from "~/ui/panel/TableParts";
import { useTypedValues } from "~/ui/panel/use-typed-values";
import { EmptyMessage } from "~/ui/Table";
import type { Route } from "./+types/old-addresses";
import { panelOf } from "./action.server";
import { editAction, loadForm } from "./edit.server";
import { redirectWithNotice } from "./notices.server";

const FAILED = "Yönlendirme kaydedilemedi";

const NOT_SHOWN = {
  text: "Yönlendirme eklendi, ama o sayfa gizli ya da boş olduğu sürece çalışmaz.",
  tone: "warning",
} as const;

const readForm = (form: FormData) => textsOf(form, ["oldAddresses", "target"]);

export const meta = () => panelMeta(OLD_ADDRESSES_TITLE);

export async function loader(args: Route.LoaderArgs) {
  const { query } = panelOf(args);
  const term = searchTerm(query.get("q"));
  const start = async () => ({ oldAddresses: query.get("address") ?? "", target: "" });
  return {
    term,
    ...(await addressesTable(term, pageNumber(query.get("page")))),
    targets: await suggestTargets(),
    state: await loadForm(args, readForm, start, OLD_ADDRESSES_PATH),
  };
}

export function action(args: Route.ActionArgs) {
  const { actor, query } = panelOf(args);
  return editAction(args, {
    read: readForm,
    alertFor: () => FAILED,
    async work({ form, values }) {
      const removed = textOf(form, "remove");
      const list = OLD_ADDRESSES_PATH + changeSearch(query, { address: "", draft: "" });
      if (removed) {
        await removeOldAddress(actor, removed);
        return redirectWithNotice(args.context, list, `${removed} artık yönlendirilmiyor`);
      }
      const page = await addOldAddress(actor, values.oldAddresses, values.target);
      return redirectWithNotice(
        args.context,
        list,
        (await isShownPage(page)) ? "Yönlendirme eklendi" : NOT_SHOWN,
      );
    },
  });
}

export const clientAction = ({ serverAction }: Route.ClientActionArgs) => orRefusal(serverAction, FAILED);

export const shouldRevalidate = unlessAnswered;

function AddingForm({ loaderData: { state, targets }, actionData: outcome }: Route.ComponentProps) {
  const { values, field, formProps } = useTypedValues(state, readForm, outcome);
  return (
    <TypedForm {...formProps} className={styles.adding}>
      <FormMessages start={formProps.start} values={values} outcome={outcome} words={{ labels: {} }} />
      <Fields columns>
        <InputField
          {...field("oldAddresses")}
          label={GAME_LABELS.oldAddresses}
          inputMode="url"
          autoCapitalize="none"
          hint="/sweet-bonanza-demo-oyna/, /?p=123 ya da adresin tamamı."
        />
        <SuggestingField
          {...field("target")}
          label="Gideceği Sayfa"
          suggestions={targets}
          hint="Bir oyunun ya da kategorinin adı."
        />
      </Fields>
      <Button tone="primary">Yönlendir</Button>
    </TypedForm>
  );
}

export default function OldAddresses(props: Route.ComponentProps) {
  const { rows, total, paging, term } = props.loaderData;
  const { search } = useLocation();
  return (
    <LibraryScreen path={OLD_ADDRESSES_PATH}>
      <Card title="Yeni yönlendirme">
        <Note>
          Eski sitenizin adresine gelen ziyaretçi ve arama motoru, kalıcı olarak (301) yeni sayfaya gider. Çok
          adres için içe aktarılan dosyaya "{GAME_LABELS.oldAddresses}" sütunu ekleyin.
        </Note>
        <AddingForm key={props.loaderData.state.formId} {...props} />
      </Card>
      <Card title="Yönlendirilenler">
        <FilterForm to={OLD_ADDRESSES_PATH} submitLabel={PANEL_LABELS.search}>
          <SearchInput label="Yönlendirmelerde ara" placeholder="Adres ya da ad ara..." term={term} />
        </FilterForm>
        {total === 0 && (
          <EmptyMessage>{term ? "Buna uyan bir yönlendirme yok" : "Henüz yönlendirme yok"}</EmptyMessage>
        )}
        <ul className={styles.rows}>
          {rows.map(({ address, path, name }) => (
            <li key={address}>
              <div className={styles.name}>
                <p>{address}</p>
                <a href={path} target="_blank" className={styles.under}>
                  → {name}
                </a>
              </div>
              <Form method="post" preventScrollReset replace>
                <Button
                  name="remove"
                  value={address}
                  tone="quiet"
                  icon={ADMIN_ICONS.trash}
                  aria-label={`${PANEL_LABELS.delete}: ${address}`}
                />
              </Form>
            </li>
          ))}
        </ul>
        {total > 0 && (
          <PagedFooter
            label="Yönlendirme sayfaları"
            notes={[`Toplam ${formatNumber(total)} adres`]}
            {...paging}
            urlOf={(page) => changeSearch(search, { page })}
          />
        )}
      </Card>
    </LibraryScreen>
  );
}
