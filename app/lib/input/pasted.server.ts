// Repairs addresses and numbers that were damaged by copying or mistyped.
import { decodeHTMLAttribute } from "entities";
import { isOwnPicture, isWebAddress } from "./addresses";

/** Direction marks, zero-width spaces, soft hyphens and fillers. Joiners and selectors belong to an emoji or a script. */
const INVISIBLE = /(?![\u200c\u200d])\p{Cf}|[\ufffc\u2800\u3164]|(?<!\p{Extended_Pictographic})\ufe0f/gu;
const LOOSE_ENDS = /^[\s\p{Cf}]+|[\s\p{Cf}]+$/gu;
/** Quotes or brackets left over from the HTML that an address was copied from. */
const STRAY_END = /^([^"<>”]+)[">”]+$/;
const WRAPPED = /^[<(["'`“‘«]\s*([^\s]+?)\s*[>)\]"'`”’»]$/;
const MARKDOWN_LINK = /^!?\[[^\]]*\]\((\S+)\)$/;
/** As in https//, https:/ and https://https://, which is a paste after typing. */
const BROKEN_SCHEME = /^(?:https?:\/\/(?=https?:))?(https?)(?::[/\\]{1,3}|\/\/)(?![/\\]) */i;
const BARE_HOST = /^([\p{L}\p{N}-]+\.)+\p{L}{2,}(:\d+)?([/?#]\S*)?$/u;
const FILE_NAME = /^[^/]+\.(webp|png|jpe?g|gif|avif|svg|html?|php|aspx?|pdf)([?#]|$)/i;
const TAG_ADDRESS =
  /<(iframe|a|img)\s(?:[^<>]*?\s)?(?:src|href)\s*=\s*(?:["“”]([^"“”]*)|'([^']*)|([^\s>]+))/gi;

/** The address in an embed code or a banner's code, if it has exactly one of the wanted kind. */
function addressInSnippet(text: string, isPicture: boolean) {
  const tags = [...text.matchAll(TAG_ADDRESS)].filter(
    ([, tag]) => (tag?.toLowerCase() === "img") === isPicture,
  );
  const frames = tags.filter(([, tag]) => tag?.toLowerCase() === "iframe");
  const addresses = new Set(
    (frames.length > 0 ? frames : tags).map((match) => match[2] ?? match[3] ?? match[4]),
  );
  const [address] = addresses;
  return address && addresses.size === 1
    ? decodeHTMLAttribute(address).trim().replace(/^\/\//, "https://")
    : text;
}

/** The one address that the text can mean, or else the text. An address with nothing wrong stays byte for byte. */
export function repairAddress(pasted: string, isPicture: boolean) {
  let text = pasted.replace(INVISIBLE, "").replace(LOOSE_ENDS, "");
  if (!isWebAddress(text)) text = addressInSnippet(text, isPicture);
  text = MARKDOWN_LINK.exec(text)?.[1] ?? WRAPPED.exec(text)?.[1] ?? text;
  text = text.replace(STRAY_END, "$1").replace(BROKEN_SCHEME, "$1://");
  // Pasted twice.
  const half = text.slice(0, text.length / 2);
  if (/^https?:/i.test(half) && half + half === text) return half;
  const isFileName = FILE_NAME.test(text) || (isPicture && !text.includes("/"));
  return BARE_HOST.test(text) && !isFileName ? `https://${text}` : text;
}

/** A space can belong to an address, as in "Yeni Kapak.png". Its last word is then a file's name, or has its query. */
const hasTextAfter = (text: string) =>
  /\s/.test(text) &&
  !/\.(webp|png|jpe?g|gif|avif|svg|html?|php|aspx?|pdf)$|[?&]\w+=/i.test(text.split(/\s/).at(-1) ?? "");

/** Why a repaired text is still no address, to follow the field's label. Nothing if it is one. */
export function whyNoAddress(text: string, isPicture: boolean) {
  const wanted = "http:// ya da https:// ile başlayan";
  if (text.startsWith("<"))
    return `alanındaki kodda tek bir adres bulunamadı. Yalnızca ${wanted} adresi yapıştırın`;
  if (/https?:\/\/(.*[\s,;]|[^/?#]+)https?:\/\//is.test(text))
    return "birden fazla adres içeriyor. Yalnızca birini bırakın";
  if (/[\n\t]/.test(text))
    return `birden fazla satır ya da hücre içeriyor. Yalnızca ${wanted} adresi bırakın`;
  if (text.endsWith("…")) return "kısaltılarak (…) kopyalanmış. Adresin tamamını yapıştırın";
  if (isWebAddress(text) || (isPicture && isOwnPicture(text)))
    return hasTextAfter(text)
      ? "adresten sonra başka metin de içeriyor. O metni silin; boşluk adresin parçasıysa yerine %20 yazın"
      : undefined;
  if (/\shttps?:\/\//i.test(text))
    return `adresten başka metin de içeriyor. Yalnızca ${wanted} adresi bırakın`;
  return `${wanted} geçerli bir adres olmalı`;
}

/** Takes 10000, 10.000 and 10 000. Anything else, 10,000 too since that is ten in Turkish, is left to be refused. */
export function repairNumber(pasted: unknown) {
  if (typeof pasted !== "string") return pasted;
  const text = pasted.replace(/\p{Cf}/gu, "").trim();
  return /^(\d+|[1-9]\d{0,2}([.\s]\d{3})+)$/.test(text) ? Number(text.replace(/\D/g, "")) : pasted;
}

/** Takes 12500, 12.500, 12.500,50 and 12500.5, with ₺ or TL beside them. */
export function repairPrice(pasted: unknown) {
  if (typeof pasted !== "string") return pasted;
  const [, whole, fraction = ""] =
    /^(.*?)(?:[.,](\d{1,2}))?$/s.exec(pasted.replace(/₺|TL/gi, "").trim()) ?? [];
  const lira = repairNumber(whole);
  return typeof lira === "number" ? Number(`${lira}.${fraction}`) : pasted;
}
