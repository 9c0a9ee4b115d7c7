// Confirms the deletion of a page, a category or an ad.
import { AD } from "~/features/ads/ad";
import { adsTable, readAdsQuery } from "~/features/ads/admin/table.server";
import { CATEGORY } from "~/features/games/categories/category";
import { KIND_LABELS } from "~/features/history/history";
import { findItems } from "~/features/items/items.server";
import { PAGE } from "~/features/pages/page";
import { screenOf } from "~/lib/http/screens";
import { DeleteDialog } from "~/ui/panel/ConfirmDialog";
import { panelAction, panelOf, type Args } from "../shell/action.server";
import { deleteWithNotice } from "../shell/items.server";
import type { Route } from "./+types/delete-item";

const WORDS = {
  page: { title: "Yazıyı Sil", question: "Bu yazıyı silmek istediğinize emin misiniz?" },
  category: {
    title: "Kategoriyi Sil",
    question: "Bu kategoriyi silmek istediğinize emin misiniz? Sayfası kalkar; oyunları sitede kalır.",
  },
  ad: { title: "Reklamı Sil", question: "Bu reklamı silmek istediğinize emin misiniz?" },
};

function itemOf({ pattern, params }: Args) {
  const { name } = screenOf(pattern, params);
  const type = name === "pages" ? PAGE : name === "categories" ? CATEGORY : AD;
  return { type, id: params[type.idColumn] ?? "" };
}

export async function loader(args: Route.LoaderArgs) {
  const { type, id } = itemOf(args);
  const [item] = await findItems(type, [id]);
  // The browser's Back button leads here after the deletion.
  if (!item) throw panelOf(args).toScreen();
  return { kind: type.kind, name: item.name };
}

export const action = panelAction(async (sent) => {
  const { actor, query, screen, toScreen } = sent;
  const { type, id } = itemOf(sent);
  const notice = await deleteWithNotice(actor, type, [id], screen.url());
  if (type !== AD) return toScreen(notice);
  const { page, pageCount } = await adsTable(readAdsQuery(query));
  return toScreen(notice, page > pageCount ? { adPage: pageCount } : {});
});

export default function DeleteItem({ loaderData: { kind, name } }: Route.ComponentProps) {
  return <DeleteDialog {...WORDS[kind]} names={[name]} failure={`${KIND_LABELS[kind]} silinemedi`} />;
}
