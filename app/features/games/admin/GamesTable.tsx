import { ScheduledBadge } from "~/features/items/schedule";
import { MarkBadge } from "~/features/links/mark";
import { formatNumber } from "~/lib/input/format";
import { Badge } from "~/ui/Badge";
import { Button } from "~/ui/Button";
import { PANEL_LABELS, useScreen } from "~/ui/panel/panel";
import { RowSwitch } from "~/ui/panel/RowSwitch";
import { RowActions, RowLink, StackingTable } from "~/ui/panel/ListParts";
import { RowCheck, Selection } from "~/ui/panel/Selection";
import { SortHeader, type Order } from "~/ui/SortHeader";
import { Cover } from "../Cover";
import { GAME_LABELS, type CategoryChoice } from "../game";
import { GAME_MESSAGES } from "../messages";
import { gameDialog } from "./game-form";
import styles from "./GamesTable.module.css";
import type { gamesTable } from "./table.server";

export type GamesPage = Awaited<ReturnType<typeof gamesTable>>;

export const GAMES_TITLE = "Oyunlar";
export const HIDE_LABEL = "Gizle";
export const CLOSE_LABEL = "Geçici Olarak Kapat";

const SELECTION_ACTIONS = [
  ["hide", HIDE_LABEL],
  ["show", "Göster"],
  ["favor", "Favori Yap"],
  ["unfavor", "Favoriden Çıkar"],
];

export const CategoryOptions = ({ categories }: { categories: CategoryChoice[] }) =>
  categories.map(({ slug, name }) => (
    <option key={slug} value={slug}>
      {name}
    </option>
  ));

function Remarks({ game, categories }: { game: GamesPage["items"][number]; categories?: CategoryChoice[] }) {
  const names = categories?.filter(({ slug }) => game.categories.includes(slug)).map(({ name }) => name);
  return (
    <span className={styles.remarks}>
      {names && names.length > 0 && <span className={styles.categories}>{names.join(", ")}</span>}
      <ScheduledBadge appearsAt={game.appearsAt} />
      {game.isClosed && <Badge tone="warning">{GAME_LABELS.isClosed}</Badge>}
      {names && game.reports > 0 && <Badge tone="warning">{formatNumber(game.reports)} bildirim</Badge>}
      {game.marks?.embed && <MarkBadge what="Oyun" mark={game.marks.embed} />}
      {game.marks?.cover && <MarkBadge what="Kapak" mark={game.marks.cover} />}
    </span>
  );
}

function SelectionButtons({ games, library }: GamesTableProps) {
  // A phone has little room, so these two buttons are shown only when a listed game needs them.
  const actions = [...SELECTION_ACTIONS];
  if (games.some(({ reports, marks }) => reports > 0 || marks?.embed)) actions.push(["close", CLOSE_LABEL]);
  if (games.some(({ isClosed }) => isClosed)) actions.push(["reopen", "Yeniden Aç"]);
  return (
    <>
      {actions.map(([intent, label]) => (
        <Button key={intent} name="intent" value={intent}>
          {label}
        </Button>
      ))}
      {library && (
        <span className={styles.categorize}>
          <select name="category" aria-label="Kategori">
            <option value="">Kategori...</option>
            <CategoryOptions categories={library.categories} />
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
    </>
  );
}

interface GamesTableProps {
  games: GamesPage["items"];
  playsOrder?: Order;
  /** Given on 'Oyunlar', whose rows also show categories, and where all matching games can be selected. */
  library?: { total: number; categories: CategoryChoice[] };
}

export function GamesTable({ games, playsOrder, library }: GamesTableProps) {
  const { url, dialogUrl } = useScreen("games");
  // The 'select all' box is reset when the filter changes, even if the number of matching games doesn't.
  const [filter = ""] = url({ gamePage: "", gameSort: "" }).split("#");
  return (
    <Selection
      label="Seçilen oyunlar"
      list="games"
      all={library && { total: library.total, ofWhat: "oyunun", filter }}
      buttons={<SelectionButtons games={games} library={library} />}
    >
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
              urlOf={(gameSort) => url({ gameSort, gamePage: "" })}
            />
            <th scope="col">{GAME_LABELS.isFavorite}</th>
            <th scope="col">{GAME_LABELS.isHidden}</th>
            <th scope="col">{PANEL_LABELS.actions}</th>
          </tr>
        </thead>
        <tbody>
          {games.map((game) => (
            <tr key={game._id} className={game.isHidden || game.appearsAt ? styles.hidden : undefined}>
              <td className={styles.select}>
                <RowCheck id={game._id} name={game.title} />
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
              <td className={styles.plays} data-number>
                {formatNumber(game.plays)}
              </td>
              {(["isFavorite", "isHidden"] as const).map((name) => (
                <RowSwitch
                  key={name}
                  list="games"
                  failure={GAME_MESSAGES.updateFailed}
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
                  deleteTo={dialogUrl("delete", { id: game._id })}
                >
                  <span className={styles.share}>
                    <RowLink action="share" name={game.title} to={dialogUrl(`share/${game._id}`)} />
                  </span>
                </RowActions>
              </td>
            </tr>
          ))}
        </tbody>
      </StackingTable>
    </Selection>
  );
}
