// How the panel's lists show an item that will appear by itself.
import { formatInstant } from "~/lib/input/format";
import { Badge } from "~/ui/Badge";
import { isScheduled, type Publishable } from "./publishing";

/** Call it on the server, whose clock decides. A hidden item has no such time, since it stays hidden past it. */
export const appearsAtOf = (item: Publishable) =>
  item.publishAt && !item.isHidden && isScheduled(item)
    ? formatInstant(Date.parse(item.publishAt))
    : undefined;

export const ScheduledBadge = ({ appearsAt }: { appearsAt?: string }) =>
  appearsAt && <Badge tone="accent">{`Planlı: ${appearsAt}`}</Badge>;
