// Page builders keep their HTML inside JSON, base64, percent signs or entities, and often in several of these.
import { decodeHTMLStrict } from "entities";
import { unescape } from "node:querystring";

const MAX_LAYERS = 4;
const JSON_ESCAPE = /\\{1,8}(?:u([\da-f]{4})|(["'/]|&quot;)|[nrt])/gi;
const BASE64 = /(?<![a-z\d+/])[a-z\d+/]{24,}={0,2}/gi;
const ENCODED_FRAME = /%(25)?((3C|5B|3B|5C)\w{0,30}(iframe|embed)|5D[a-z\d]{24})/i;
const ESCAPED_FRAME = /&(amp;){0,3}(lt|#0*(60|91)|#x(3c|5b));\w{0,30}(iframe|embed)/i;
/** A frame, a game of the provider's, or a shortcode with more base64 in it. */
const WORTH_DECODING = /iframe|(<|%3C|&lt;)embed|Game\.do|vs(\d+|ways)[a-z]{3}|(\]|%5D)[a-z\d]{24}/i;

const fromJson = (text: string) =>
  text.replace(JSON_ESCAPE, (_, code?: string, sign?: string) =>
    code ? String.fromCharCode(parseInt(code, 16)) : (sign ?? " "),
  );

function fromBase64(run: string) {
  const text = Buffer.from(run, "base64").toString();
  return !text.includes("\ufffd") && WORTH_DECODING.test(text) ? text : run;
}

/** PHP writes a space as a plus sign. */
const fromPercents = (run: string) =>
  ENCODED_FRAME.test(run) ? unescape(run.includes("%20") ? run : run.replaceAll("+", " ")) : run;

/** Only what hides a frame is decoded, so that the escapes inside the frame's own address stay. */
function unwrapOnce(text: string) {
  if (ESCAPED_FRAME.test(text)) return decodeHTMLStrict(text);
  if (ENCODED_FRAME.test(text)) return text.replace(/[^\s"<>[\]]+/g, fromPercents);
  return text.replace(BASE64, fromBase64);
}

/** The text, and what it becomes as each wrapping is taken off. */
export function layersOf(text: string) {
  let layer = fromJson(text);
  const layers = [layer];
  while (layers.length <= MAX_LAYERS) {
    const inner = unwrapOnce(layer);
    if (inner === layer) break;
    layers.push((layer = fromJson(inner)));
  }
  return layers;
}
