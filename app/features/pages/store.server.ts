import type { Writer } from "~db/write";
import { change, type Change } from "~/features/history/change.server";
import type { Actor } from "~/features/history/history";
import type { NamedItem } from "~/features/items/item";
import { changeOf, toColumns } from "~/features/items/items.server";
import { settleDates } from "~/features/items/publishing.server";
import { schemasOf, validateChangesOfPage } from "~/features/items/schemas.server";
import { claimOldAddresses } from "~/features/redirects/old-addresses.server";
import { fieldError } from "~/lib/http/errors";
import { shortSlugOf, takeFreeSlug } from "~/lib/input/slugs";
import { validate } from "~/lib/input/validation.server";
import { PAGE, PAGE_FIELDS, type Page, type PageFields } from "./page";
import { getPage } from "./pages.server";

/** Every public page carries these links. */
const MAX_IN_FOOTER = 12;

const { forNew, forChanges } = schemasOf(PAGE_FIELDS);

export const parseNewPage = (input: unknown): PageFields => validate(forNew, input);

/** For a page that has just been written, or is about to come back from the trash. */
export async function refuseFullFooter(writer: Writer, { id }: Pick<NamedItem, "id">) {
  const inFooter = await writer
    .selectFrom("pages")
    .select("id")
    .where("in_footer", "=", 1)
    .where((page) => page.or([page("deleted_at", "is", null), page("id", "=", id)]))
    .execute();
  if (inFooter.length > MAX_IN_FOOTER && inFooter.some((page) => page.id === id))
    throw fieldError(
      "inFooter",
      `Alt bilgide en fazla ${MAX_IN_FOOTER} yazı olabilir. Önce birini oradan çıkarın`,
    );
}

/** Returns the id, which is the title's slug, with a number after it if a page has that id or ever had it. */
export async function addPage({ writer, record }: Change, fields: PageFields, created_at = Date.now()) {
  const slug = shortSlugOf(fields.title, "yazi");
  // The slug itself, or with a hyphen and a number. The colon sorts right after the digits.
  const alike = await writer
    .selectFrom("pages")
    .select("id")
    .where("id", ">=", slug)
    .where("id", "<", `${slug}-:`)
    .execute();
  const id = takeFreeSlug(slug, new Set(alike.map(({ id }) => id)));
  await writer
    .insertInto("pages")
    .values({
      ...toColumns(PAGE, fields),
      id,
      slug,
      created_at,
      published_at: fields.isHidden ? null : created_at,
      updated_at: Date.now(),
    })
    .execute();
  await settleDates(writer, "pages", [id]);
  if (fields.inFooter) await refuseFullFooter(writer, { id });
  await claimOldAddresses(writer, { kind: "page", id }, fields.oldAddresses);
  record(changeOf(PAGE, "added", { id, name: fields.title }, fields));
  return id;
}

export async function createPage(actor: Actor, input: unknown) {
  const fields = parseNewPage(input);
  return change(actor, async (transaction) =>
    getPage(await addPage(transaction, fields), transaction.writer),
  );
}

/** Changes the fields that `changesTo` gives, and no others. */
export async function editPage({ writer, record }: Change, id: string, changesTo: (stored: Page) => unknown) {
  const stored = await getPage(id, writer);
  const changes = validateChangesOfPage(forChanges, stored, changesTo(stored));
  if (Object.keys(changes).length === 0) return;
  await writer
    .updateTable("pages")
    .set({ ...toColumns(PAGE, changes), updated_at: Date.now() })
    .where("id", "=", id)
    .execute();
  await settleDates(writer, "pages", [id]);
  if (changes.inFooter) await refuseFullFooter(writer, { id });
  await claimOldAddresses(writer, { kind: "page", id }, changes.oldAddresses);
  record(changeOf(PAGE, "changed", { id, name: changes.title ?? stored.title }, changes, stored));
}

export const changePage = (actor: Actor, id: string, changesTo: (stored: Page) => unknown) =>
  change(actor, async (transaction) => {
    await editPage(transaction, id, changesTo);
    return getPage(id, transaction.writer);
  });
