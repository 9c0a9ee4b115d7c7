import type { Cells } from "../columns";
import type { PostFrames } from "./frames";

/** A post as a file has it. */
export interface RawPost {
  /** Its row in a table, or its place among the posts of an export. */
  at: number;
  id: string;
  type: string;
  status: string;
  hasPassword: boolean;
  title: string;
  html: string;
  excerpt: string;
  /** As in 2024-03-01 10:00:00, in the site's own time. */
  date: string;
  /** The same in UTC, where the file has it. */
  utcDate?: string;
  /** The name in its taxonomy of providers. */
  provider?: string;
  link: string;
  /** The featured picture. */
  picture: string;
  categories: Term[];
  /** Its custom fields. A name can have several values. */
  fields: [name: string, value: string][];
  /** What a table says in columns of our own. */
  cells?: Cells;
}

/** A category, with the addresses that it may have had. */
export interface Term {
  name: string;
  addresses: string[];
  /** Only WordPress's XML has these. */
  texts?: SearchTexts & PostText & { article: string };
}

export interface SearchTexts {
  seoTitle: string;
  seoDescription: string;
  isNoIndex: boolean;
}

export interface OldSite {
  /** Only WordPress's XML has these two. */
  name?: string;
  tagline?: string;
  /** With a slash at its end. */
  home: string;
  /** The hosts of its pages and of its uploads, without "www.". */
  hosts: Set<string>;
  /** The `pictureKeyOf` each upload. Only WordPress's XML has these. */
  uploads?: Set<string>;
  /** The addresses of its uploads, and the texts of its reusable blocks, by id. */
  attachments: Map<string, string>;
  blocks: Map<string, string>;
}

export const HIDDEN_BECAUSE = {
  draft: "taslak",
  pending: "onay bekliyor",
  private: "özel",
  future: "ileri tarihli",
  password: "şifreli",
};

/** What is known of a post's text, besides the article. */
export interface PostText {
  /** The article's pictures that are on the old site. */
  pictures: string[];
  /** The pictures and files that the post showed or linked to, and that nothing will copy. Each is an address or a name. */
  leftOnOldSite: string[];
  /** The article's links to the old site's pages, without the host. */
  links: string[];
  /** Sentences about the parts that can't be imported. */
  losses: string[];
}

/** A post in our own terms. */
export interface Post
  extends
    Pick<RawPost, "at" | "type" | "title" | "picture" | "categories" | "provider" | "cells">,
    PostFrames,
    PostText,
    SearchTexts {
  isTrashed: boolean;
  hiddenBecause?: string;
  /** When a scheduled post is to appear. */
  publishAt?: string;
  /** False for a plugin's own record, such as a contact form, which had no page. */
  hadPage: boolean;
  isFrontPage: boolean;
  /** Its link comes first. */
  addresses: string[];
  /** Markdown. As bytes, a large site's articles take half the room. */
  article: Buffer;
  description: string;
  createdAt?: number;
}

export interface WordPressFile {
  posts: Post[];
  /** Every category, whether or not a post is in it. */
  terms?: Term[];
  /** The uploaded files, each with the addresses of its own page. */
  attachments?: { address: string; pages: string[] }[];
  /** How a game is told from a page. A table may lack the field that holds a game's frame, or even the text. */
  gamesBy: "frame" | "frameOrTitle" | "title";
}

/** What the operator can make of a post in the preview. */
export const CHOICES = { game: "Oyun", page: "Yazı", skip: "Atla" };
export type Choice = keyof typeof CHOICES;
/** By the post's `at`. */
export type Choices = Record<number, Choice>;

export interface PostReport {
  at: number;
  title: string;
  becomes: Choice;
  /** A few sentences. */
  why: string;
  /** An earlier import has brought it as it is. */
  isDone?: boolean;
  /** Why it can't be imported, if it can't. */
  fault?: string;
  choices: Choice[];
}

/** The preview lists the posts in these groups. */
export const POST_GROUPS = { bad: "Hatalı", game: "Oyun", page: "Yazı", skip: "Atlanan" };
export type PostGroup = keyof typeof POST_GROUPS;
