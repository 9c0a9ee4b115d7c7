export const PUBLISH_AT_FIELD = {
  type: "instant",
  label: "Yayın Zamanı",
  column: "publish_at",
  isEnd: false,
  hasTime: true,
  default: null,
} as const;

export const PUBLISH_AT_HINT = "O ana kadar gizli kalır. İstanbul saatiyle.";

export interface Publishable {
  isHidden: boolean;
  publishAt: string | null;
}

export const isScheduled = ({ publishAt }: Publishable) => Date.parse(publishAt ?? "") > Date.now();

export const isShown = (item: Publishable) => !item.isHidden && !isScheduled(item);
