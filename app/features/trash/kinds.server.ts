// What differs between the kinds of item that the trash takes.
import type { Row } from "~db/tables";
import type { Writer } from "~db/write";
import { AD } from "~/features/ads/ad";
import { CAMPAIGN } from "~/features/ads/campaigns/campaign";
import { refuseOverSharing } from "~/features/ads/campaigns/campaigns.server";
import { closeBooks } from "~/features/ads/campaigns/earnings.server";
import { judgeAfresh } from "~/features/ads/campaigns/judging.server";
import { refuseClashingCategory } from "~/features/games/categories/categories.server";
import { CATEGORY } from "~/features/games/categories/category";
import { GAME } from "~/features/games/game";
import type { ItemType, NamedItem } from "~/features/items/item";
import { PAGE } from "~/features/pages/page";
import { refuseFullFooter } from "~/features/pages/store.server";

export type Kind = ItemType["kind"];

interface TrashRules {
  type: ItemType;
  /** Throws if the item conflicts with existing ones. Unique indexes and old addresses are checked for every kind. */
  check?(writer: Writer, item: NamedItem): Promise<void>;
  /** The fields that outlast its purge. All others are erased, and an item that keeps none loses its row. */
  keeps: string[];
}

/** Checks that the names in `keeps` are those of the type's fields. */
const rules = <Type extends ItemType>(own: TrashRules & { type: Type; keeps: (keyof Type["fields"])[] }) =>
  own;

/** In the order in which they are brought back. */
export const KINDS: Record<Kind, TrashRules> = {
  // Its games stay on the site, and are in it again if it comes back. After its purge, its slug is free.
  category: rules({ type: CATEGORY, check: refuseClashingCategory, keeps: [] }),
  // Reports need its title, and its old addresses may lead to a later game of that title.
  game: rules({ type: GAME, keeps: ["title", "oldAddresses"] }),
  page: rules({ type: PAGE, check: refuseFullFooter, keeps: ["title", "oldAddresses"] }),
  // Its terms are the record of what it earned.
  campaign: rules({
    type: CAMPAIGN,
    async check(writer, item) {
      await refuseOverSharing(writer, item);
      // The months that ended while it was deleted must stay as they were.
      await closeBooks(writer);
      await judgeAfresh(writer, item.id);
    },
    keeps: [
      "name",
      "advertiser",
      "startsAt",
      "endsAt",
      "slots",
      "goalImpressions",
      "sharePercent",
      "price",
      "isPaid",
    ],
  }),
  // Reports name it with its campaign, and a page that is still open may lead to its address.
  ad: rules({ type: AD, keeps: ["name", "href", "adType", "campaignId"] }),
};

/** An item's id in its own table, from the one that it has in the trash. */
export const ownIdOf = ({ kind, item_id }: Pick<Row<"trash">, "kind" | "item_id">) =>
  item_id.slice(KINDS[kind].type.idPrefix.length);
