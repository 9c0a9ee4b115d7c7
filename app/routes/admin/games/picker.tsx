import { Link } from "react-router";
import { findDraft } from "~/features/admins/drafts.server";
import { gameDialog, PICKER_FAILED, PICKER_TITLE, WHERE_CODE_IS } from "~/features/games/admin/game-form";
import { pickerPage, type PickerFilter } from "~/features/games/admin/picker.server";
import { Cover } from "~/features/games/Cover";
import { MESSAGES } from "~/lib/http/messages";
import { failWith } from "~/lib/http/refusal.server";
import { oneOf, pageNumber, searchTerm } from "~/lib/http/search-params";
import { Badge } from "~/ui/Badge";
import { ButtonLink } from "~/ui/Button";
import { Note } from "~/ui/Card";
import { Options } from "~/ui/Field";
import { FilterForm, SearchInput } from "~/ui/FilterForm";
import { Dialog } from "~/ui/panel/Dialog";
import { PagedFooter } from "~/ui/panel/ListParts";
import { PANEL_LABELS, useScreen } from "~/ui/panel/panel";
import { EmptyMessage } from "~/ui/Table";
import { panelOf } from "../shell/action.server";
import type { Route } from "./+types/picker";
import styles from "./picker.module.css";

const FILTER_LABELS: Record<PickerFilter, string> = {
  all: "Tüm Oyunlar",
  added: "Eklenen Oyunlar",
  notAdded: "Eklenmeyen Oyunlar",
};

export async function loader(args: Route.LoaderArgs) {
  const { actor, query, toScreen } = panelOf(args);
  const search = searchTerm(query.get("search"));
  const filter = oneOf(["added", "notAdded"], query.get("filter")) ?? "all";
  const draft = query.get("draft") ?? undefined;
  // The id of the game whose form opened the picker, unless that game is new.
  const game = query.get("game") ?? undefined;
  const [kept, found] = await Promise.all([
    findDraft(actor.admin.id, draft),
    pickerPage(search, filter, pageNumber(query.get("page"))),
  ]).catch(failWith(PICKER_FAILED));
  // Back leads here after the game has been saved, and there is nothing left to pick for.
  if (kept?.isDone) throw toScreen();
  return { ...found, search, filter, draft, game, at: Date.now() };
}

export default function PickGame({ loaderData }: Route.ComponentProps) {
  const { items, total, isUnknown, search, filter, game, draft, at } = loaderData;
  const { dialogUrl } = useScreen();
  return (
    <Dialog title={PICKER_TITLE} closeTo={dialogUrl(gameDialog(game), { draft })}>
      <FilterForm to={dialogUrl("pick", { draft, game })} submitLabel={PANEL_LABELS.search}>
        <SearchInput name="search" label="Katalogda ara" placeholder={MESSAGES.searchGames} term={search} />
        <select
          name="filter"
          aria-label={PANEL_LABELS.filter}
          defaultValue={filter}
          className={styles.filter}
        >
          <Options labels={FILTER_LABELS} />
        </select>
      </FilterForm>
      <div className={styles.results}>
        {total === 0 ? (
          <div className={styles.empty}>
            <EmptyMessage>Arama kriterlerine uygun oyun bulunamadı.</EmptyMessage>
            {isUnknown && !game && (
              <>
                <ButtonLink
                  to={dialogUrl(gameDialog(), { draft, words: search, at })}
                  tone="primary"
                  preventScrollReset
                  replace
                >
                  Koduyla Ekle
                </ButtonLink>
                <Note>
                  Yeni çıkan bir oyun için adı ve kodu yeter. {WHERE_CODE_IS} Adresin tamamını da
                  yapıştırabilirsiniz.
                </Note>
              </>
            )}
          </div>
        ) : (
          <ul className={styles.grid}>
            {items.map(({ name, symbol, imageUrl, isAdded }) => (
              <li key={symbol}>
                <Link
                  to={dialogUrl(gameDialog(game), { draft, pick: symbol, at })}
                  className={isAdded ? styles.added : undefined}
                  preventScrollReset
                  replace
                >
                  <div aria-hidden>
                    <Cover title={name} covers={[imageUrl]} />
                  </div>
                  <p>{name}</p>
                  {isAdded && <Badge tone="good">Eklendi</Badge>}
                </Link>
              </li>
            ))}
          </ul>
        )}
      </div>
      <PagedFooter
        label="Katalog sayfaları"
        noun="oyun"
        notes={[`${items.length} tanesi gösteriliyor`]}
        paged={loaderData}
        urlOf={(page) => dialogUrl("pick", { draft, game, search, filter, page })}
      />
    </Dialog>
  );
}
