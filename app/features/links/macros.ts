// The placeholders that an agency leaves in an ad's address, for us to fill in at the click.

/** An address that was copied from a browser may have its brackets percent-encoded. */
const MACRO =
  /(?:\{|%7B)(timestamp|random|slot|zoneid|bannerid)(?:\}|%7D)|(?:\[|%5B)(timestamp)(?:\]|%5D)|(?:%%|%25%25)CACHEBUSTER(?:%%|%25%25)/gi;

/** Works on the text, since parsing the address would rewrite other parts of it. */
export function fillMacros(address: string, { slot, adId }: { slot: string; adId: string }) {
  const values: Record<string, string> = {
    timestamp: String(Date.now()),
    random: String(Math.floor(1e9 + Math.random() * 9e9)),
    slot,
    zoneid: slot,
    bannerid: adId,
  };
  return address.replace(
    MACRO,
    (_, inBraces?: string, inBrackets?: string) =>
      values[(inBraces ?? inBrackets ?? "random").toLowerCase()] ?? "",
  );
}
