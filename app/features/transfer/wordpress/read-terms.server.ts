// The categories of WordPress's export, in our own terms.
import type { OldSite, RawPost, Term } from "./post";
import { textOf } from "./post-text.server";
import { seoOf } from "./read-post.server";
import { plainTextOf } from "./text.server";

export interface RawTerm extends Pick<RawPost, "id" | "html" | "fields"> {
  taxonomy: string;
  slug: string;
  name: string;
  /** Its slug. */
  parent: string;
}

function textsOf({ html, fields }: RawTerm, name: string, link: string, site: OldSite): Term["texts"] {
  const asPost = {
    at: 0,
    id: "",
    type: "",
    status: "",
    hasPassword: false,
    title: name,
    html,
    excerpt: "",
    date: "",
    link,
    picture: "",
    categories: [],
    fields: [],
  };
  const text = textOf(asPost, site);
  const search = seoOf(
    { ...asPost, categories: [{ name, addresses: [] }], fields },
    site,
    name,
    "",
    text.article,
  );
  return text.article || Object.values(search).some(Boolean) ? { ...text, ...search } : undefined;
}

/** Posts share the one `Term` of each category. */
export function readTerms(declared: RawTerm[], site: OldSite) {
  const raws = new Map(declared.map((term) => [`${term.taxonomy}/${term.slug}`, term]));
  const terms = new Map<string, Term>();

  /** The file doesn't say under which word the site had its categories, so each usual one is taken. */
  function addressesOf(taxonomy: string, slug: string) {
    const line = [slug];
    for (let parent; (parent = raws.get(`${taxonomy}/${line[0]}`)?.parent) && !line.includes(parent);)
      line.unshift(parent);
    const paths = [...new Set([line.join("/"), slug])];
    const bases = taxonomy === "category" ? ["category/", "kategori/", ""] : [`${taxonomy}/`];
    const id = raws.get(`${taxonomy}/${slug}`)?.id;
    return [...bases.flatMap((base) => paths.map((path) => base + path)), ...(id ? [`?cat=${id}`] : [])].map(
      (path) => site.home + path,
    );
  }

  function find(taxonomy: string, slug: string, writtenName: string) {
    const key = `${taxonomy}/${slug}`;
    const known = terms.get(slug ? key : key + writtenName);
    if (known) return known;
    const name = plainTextOf(writtenName);
    const addresses = addressesOf(taxonomy, slug);
    const raw = raws.get(key);
    const term = structuredClone({
      name,
      addresses,
      texts: raw && textsOf(raw, name, addresses[0] ?? "", site),
    });
    terms.set(slug ? key : key + writtenName, term);
    return term;
  }

  /** Those that no post has, too. */
  function all() {
    for (const { taxonomy, slug, name } of declared) find(taxonomy, slug, name);
    return [...terms.values()];
  }
  return { find, all };
}
