import { renderFeed } from "~/features/portal/feed.server";
import { endpoint } from "~/lib/http/api.server";
import { shareableText } from "~/lib/http/sharing.server";

export const loader = endpoint({
  async GET({ request }) {
    const feed = await renderFeed(new URL(request.url).origin);
    return shareableText("application/rss+xml", feed, ["games", "pages", "site"]);
  },
});
export const action = loader;
