import { pageNumber } from "~/lib/http/search-params";
import { pageOf } from "~/lib/paging.server";
import { POST_GROUPS, type PostGroup, type PostReport } from "./post";

const POSTS_PER_PAGE = 30;

const groupOf = ({ fault, becomes }: PostReport): PostGroup => (fault ? "bad" : becomes);

/** One page of one group of the preview's posts. `shown` is as in "game-2", for the second page of games. */
export async function pageOfPosts(posts: PostReport[], shown: string) {
  const groups = (Object.keys(POST_GROUPS) as PostGroup[])
    .map((group) => ({ group, members: posts.filter((post) => groupOf(post) === group) }))
    .filter(({ members }) => members.length > 0);
  const [wanted, page = null] = shown.split("-");
  const { group, members = [] } = groups.find(({ group }) => group === wanted) ?? groups[0] ?? {};
  const paged = await pageOf(members, {
    page: group === wanted ? pageNumber(page) : 1,
    size: POSTS_PER_PAGE,
  });
  return { ...paged, group, sizes: groups.map(({ group, members }) => ({ group, size: members.length })) };
}

export type PageOfPosts = Awaited<ReturnType<typeof pageOfPosts>>;
