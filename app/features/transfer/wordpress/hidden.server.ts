// Takes out of a post what its visitors didn't see: parts that are switched off, or kept for some readers.
import { attributesInJson, type Attribute } from "./attributes.server";
import { BREAK, isInSentence, tagsIn } from "./shortcodes.server";

const RESTRICTING_NAME =
  /(^|[_-])(hid(e|den)|private|members?(hip|only)?|restrict(ed)?|protect(ed)?|(is_?)?logged[_-]?in|subscribers?|paywall|password|access|gizl[ei]|uye(ler|lere)?)([_-]|$)/i;
/** As in [team_member], [not_logged_in], [show_hide] and [hide_on_mobile]. */
const OPEN_NAME =
  /(^|[_-])(team|staff|no[nt]?|show[_-]hide|hide[_-]show|toggle|e?mail|mobile|phone|tablet|desktop)([_-]|$)/i;
const OFF_SWITCH = /^(is_)?(disabled?|hide|hidden)(_(element|module|block|row|section|on))?$/;
/** One answer, or one for each kind of device. */
const YES = /^(on|yes|true|1)((\|\1){2,})?$/i;
const NO = /^(off|no|false|0|)$/i;
const DEVICES = [/desktop|large|\blg\b/, /tablet|medium|\b(md|tab)\b/, /mobile|phone|small|\b(xs|mob)\b/];

/** A device is named by a switch, as in `hide_on_tablet="yes"`, or by a class, as in "hidden-xs". */
function isHiddenOnEveryDevice(attributes: Attribute[]) {
  const hiding = attributes
    .flatMap(([name, value]) => (NO.test(value) ? [] : [name, ...value.toLowerCase().split(/[\s,]+/)]))
    .filter((word) => /hid(e|den)/.test(word))
    .join(" ")
    .replaceAll("_", " ");
  return DEVICES.every((device) => device.test(hiding));
}

const isSwitchedOff = (attributes: Attribute[]) =>
  attributes.some(
    ([name, value]) =>
      (OFF_SWITCH.test(name) && YES.test(value)) ||
      (/^(visibility|status)$/.test(name) && /^(hidden|draft)$/.test(value)),
  ) || isHiddenOnEveryDevice(attributes);

const isRestricting = (name: string) => RESTRICTING_NAME.test(name) && !OPEN_NAME.test(name);

interface Part {
  name: string;
  start: number;
  end: number;
}

const hiddenShortcodesIn = (html: string) =>
  tagsIn(html).flatMap(({ name, attributes, start, end, closing, isEscaped }): Part | [] =>
    !isEscaped && (isSwitchedOff(attributes) || (closing && isRestricting(name)))
      ? { name: `[${name}]`, start, end: closing?.end ?? end }
      : [],
  );

function hiddenBlocksIn(html: string) {
  const parts: Part[] = [];
  const open: (Part | undefined)[] = [];
  for (const { 0: edge, 1: slash, 2: name = "", 3: rest = "", index } of html.matchAll(
    /<!-- (\/?)wp:([\w/-]+)\s([^<>]*)-->/g,
  )) {
    const end = index + edge.length;
    const isEmpty = rest.endsWith("/");
    if (!slash) {
      const attributes = rest.startsWith("{") ? attributesInJson(rest.replace(/\/$/, "")) : [];
      const isHidden = isSwitchedOff(attributes) || (!isEmpty && isRestricting(name.replace(/.*\//, "")));
      open.push(isHidden ? { name, start: index, end } : undefined);
    }
    const closed = slash || isEmpty ? open.pop() : undefined;
    if (closed) parts.push({ ...closed, end });
  }
  return parts;
}

/** The names of what is taken out are added to `names`. */
export function withoutHidden(html: string, names = new Set<string>()) {
  const parts = [...hiddenShortcodesIn(html), ...hiddenBlocksIn(html)].sort((a, b) => a.start - b.start);
  let kept = "";
  let at = 0;
  for (const { name, start, end } of parts) {
    if (start >= at) {
      kept += html.slice(at, start) + (isInSentence(html, start, end) ? " " : BREAK);
      names.add(name);
    }
    at = Math.max(at, end);
  }
  return kept + html.slice(at);
}
