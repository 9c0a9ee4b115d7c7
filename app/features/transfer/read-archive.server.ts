// Unpacks a zipped WordPress export, as WordPress.com gives it.
import { unzipSync } from "fflate";
import { sum } from "~/lib/sum";
import { FILE_FAULTS } from "./file-faults";
import { MAX_EXPORT_BYTES } from "./transfer";

/** Leaves out what macOS adds to an archive. */
const isListOrExport = (name: string) =>
  /\.(xml|wxr|csv|tsv|json|xlsx)$/i.test(name) && !/(^|\/)\._/.test(name);
const isXml = (name: string) => isListOrExport(name) && /\.(xml|wxr)$/i.test(name);

function entriesOf(bytes: Buffer) {
  const entries: { name: string; originalSize: number }[] = [];
  try {
    unzipSync(bytes, { filter: (entry) => !entries.push(entry) });
  } catch {
    // The reader of workbooks says that it is damaged.
  }
  return entries;
}

function unpackXml(bytes: Buffer) {
  try {
    return Object.entries(unzipSync(bytes, { filter: ({ name }) => isXml(name) }))
      .sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }))
      .map(([, part]) => Buffer.from(part.buffer, part.byteOffset, part.length));
  } catch {
    throw FILE_FAULTS.archive();
  }
}

function siteOf(part: Buffer) {
  const start = part.indexOf("<link>");
  return part.toString("utf8", start, part.indexOf("</link>", start));
}

/** The parts become one channel, because a post's picture may be in another part than the post. */
function joined(parts: Buffer[]) {
  return Buffer.concat(
    parts.map((part, index) => {
      const end = part.lastIndexOf("</channel>");
      if (end < 0) throw FILE_FAULTS.cutExport();
      const start = index === 0 ? 0 : part.indexOf("<channel>") + "<channel>".length;
      return part.subarray(start, index === parts.length - 1 ? undefined : end);
    }),
  );
}

/** The export in the archive, or nothing if the archive may be a workbook. */
export function exportInArchive(bytes: Buffer) {
  const entries = entriesOf(bytes);
  const isDocument = entries.some(({ name }) => /^(\[Content_Types\]\.xml|mimetype|xl\/.*)$/.test(name));
  if (isDocument || !entries.some(({ name }) => isListOrExport(name))) return undefined;
  // No more is ever unpacked than the sizes that the archive states.
  if (sum(entries.map(({ name, originalSize }) => (isXml(name) ? originalSize : 0))) > MAX_EXPORT_BYTES)
    throw FILE_FAULTS.archiveTooLarge();
  const parts = unpackXml(bytes).filter((part) => part.includes("<wp:wxr_version"));
  if (new Set(parts.map(siteOf)).size !== 1) throw FILE_FAULTS.archive();
  return joined(parts);
}
