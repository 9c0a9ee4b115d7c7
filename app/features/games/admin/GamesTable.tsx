import { useContext, useEffect, useRef, type MouseEvent } from "react";
import { Form } from "react-router";
import { MarkBadge } from "~/features/links/mark";
import { formatNumber } from "~/lib/input/format";
import { Badge } from "~/ui/Badge";
import { Button } from "~/ui/Button";
import { ICONS } from "~/ui/Icon";
import { PANEL_LABELS, PanelContext, useDashboardUrl, useTableUrl } from "~/ui/panel/panel";
import { RowSwitch } from "~/ui/panel/RowSwitch";
import { RowActions, StackingTable } from "~/ui/panel/TableParts";
import { SortHeader, type Order } from "~/ui/SortHeader";
import { Cover } from "../Cover";
import { GAME_LABELS } from "../game";
import { ALL_TICKED, gameDialog } from "./game-form";
import styles from "./GamesTable.module.css";
import type { CategoryChoice } from "./LibraryFields";
import type { gamesTable } from "./table.server";

export type GamesPage = Awaited<ReturnType<typeof gamesTable>>;

export const GAMES_TITLE = PANEL_LABELS.games;
export const HIDE_LABEL = "Gizle";

// The rows hold forms of their own, so their checkboxes join this one by its id.
const SELECTION_FORM = "game-selection";
const SELECTION_ACTIONS = [
  ["hide", HIDE_LABEL],
  ["show", "Göster"],
  ["favor", "Favori Yap"],
  ["unfavor", "Favoriden Çıkar"],
];

function selectAll({ currentTarget }: MouseEvent<HTMLButtonElement>) {
  for (const field of currentTarget.form?.elements ?? [])
    if (field instanceof HTMLInputElement && field.name === "id") field.checked = true;
}

export const CategoryOptions = ({ categories }: { categories: CategoryChoice[] }) =>
  categories.map(({ slug, name }) => (
    <option key={slug} value={slug}>
      {name}
    </option>
  ));

function Remarks({ game, categories }: { game: GamesPage["games"][number]; categories?: CategoryChoice[] }) {
  const names = categories?.filter(({ slug }) => game.categories.includes(slug)).map(({ name }) => name);
  return (
    <span className={styles.remarks}>
      {names && names.length > 0 && <span>{names.join(", ")}</span>}
      {names && game.reports > 0 && <Badge tone="warning">{formatNumber(game.reports)} bildirim</Badge>}
      {game.marks?.embed && <MarkBadge what="Oyun" mark={game.marks.embed} />}
      {game.marks?.cover && <MarkBadge what="Kapak" mark={game.marks.cover} />}
    </span>
  );
}

/** CSS shows it while a game is selected. */
function SelectionBar({ action, categories }: { action: string; categories?: CategoryChoice[] }) {
  const form = useRef<HTMLFormElement>(null);
  const { noticeId } = useContext(PanelContext);
  const seenNotice = useRef(noticeId);
  // A notice says that the work is done, and its ticks must not join the next selection.
  useEffect(() => {
    if (noticeId && noticeId !== seenNotice.current) form.current?.reset();
  }, [noticeId]);

  return (
    <Form
      ref={form}
      id={SELECTION_FORM}
      method="post"
      action={action}
      aria-label="Seçilen oyunlar"
      className={styles.bar}
      preventScrollReset
    >
      <strong>Seçilenler:</strong>
      {SELECTION_ACTIONS.map(([intent, label]) => (
        <Button key={intent} name="intent" value={intent}>
          {label}
        </Button>
      ))}
      {categories && (
        <span className={styles.categorize}>
          <select name="category" aria-label="Kategori">
            <option value="">Kategori...</option>
            <CategoryOptions categories={categories} />
          </select>
          <Button name="intent" value="categorize" aria-label="Kategoriye ekle">
            Ekle
          </Button>
          <Button name="intent" value="uncategorize" aria-label="Kategoriden çıkar">
            Çıkar
          </Button>
        </span>
      )}
      <Button name="intent" value="delete" tone="danger">
        {PANEL_LABELS.delete}
      </Button>
      {!categories && (
        <span className="needs-script">
          <Button type="button" tone="quiet" onClick={selectAll}>
            Tümünü Seç
          </Button>
        </span>
      )}
      <Button type="reset" tone="quiet" icon={ICONS.close} aria-label="Seçimi kaldır" />
    </Form>
  );
}

interface GamesTableProps {
  games: GamesPage["games"];
  playsOrder?: Order;
  ticked: string[];
  /** On 'Oyunlar', whose rows say more and whose selection can reach past the page. */
  library?: { total: number; categories: CategoryChoice[] };
}

export function GamesTable({ games, playsOrder, ticked, library }: GamesTableProps) {
  const dialogUrl = useDashboardUrl();
  const tableUrl = useTableUrl("games");
  // Another filter is another set of games, also when they are as many.
  const search = tableUrl({ gamePage: "", gameSort: "" }).split("#")[0];
  return (
    <div className={styles.selectable}>
      {library && (
        <label className={styles.all}>
          <input
            key={`${search} ${library.total}`}
            type="checkbox"
            form={SELECTION_FORM}
            name="all"
            value={library.total}
            defaultChecked={ticked.includes(ALL_TICKED)}
          />
          Eşleşen {formatNumber(library.total)} oyunun tümünü seç
        </label>
      )}
      <StackingTable label={GAMES_TITLE} className={styles.table}>
        <thead>
          <tr>
            <th scope="col">
              <span className="visually-hidden">Seçim</span>
            </th>
            <th scope="col">Resim</th>
            <th scope="col">{GAME_LABELS.title}</th>
            <SortHeader
              label={GAME_LABELS.plays}
              order={playsOrder}
              urlOf={(gameSort) => tableUrl({ gameSort, gamePage: "" })}
            />
            <th scope="col">{GAME_LABELS.isFavorite}</th>
            <th scope="col">{GAME_LABELS.isHidden}</th>
            <th scope="col">{PANEL_LABELS.actions}</th>
          </tr>
        </thead>
        <tbody>
          {games.map((game) => (
            <tr key={game._id} className={game.isHidden ? styles.hidden : undefined}>
              <td className={styles.select}>
                <label>
                  <input
                    type="checkbox"
                    form={SELECTION_FORM}
                    name="id"
                    value={game._id}
                    defaultChecked={ticked.includes(game._id)}
                    aria-label={`Seç: ${game.title}`}
                  />
                </label>
              </td>
              <td className={styles.cover}>
                <div>
                  <Cover key={game.covers.join()} title={game.title} covers={game.covers} />
                </div>
              </td>
              <th scope="row" className={styles.title}>
                {game.title}
                <Remarks game={game} categories={library?.categories} />
              </th>
              <td className={styles.plays} data-label={`${GAME_LABELS.plays} `} data-number>
                {formatNumber(game.plays)}
              </td>
              {(["isFavorite", "isHidden"] as const).map((name) => (
                <RowSwitch
                  key={name}
                  table="games"
                  row={{ id: game._id, name: game.title }}
                  name={name}
                  className={styles[name]}
                  label={GAME_LABELS[name]}
                  checked={game[name]}
                />
              ))}
              <td className={styles.actions}>
                <RowActions
                  name={game.title}
                  editTo={dialogUrl(gameDialog(game._id))}
                  deleteTo={dialogUrl("games/delete", { id: game._id })}
                />
              </td>
            </tr>
          ))}
        </tbody>
      </StackingTable>
      <SelectionBar action={tableUrl()} categories={library?.categories} />
    </div>
  );
}
