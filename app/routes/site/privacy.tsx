import { Article } from "~/features/articles/Article";
import { renderArticle } from "~/features/articles/markdown";
import { InfoPage } from "~/features/portal/frame/InfoPage";
import { INFO_PAGES, pageMeta } from "~/features/portal/portal";
import { PRIVACY_TEXT } from "~/features/portal/privacy.server";
import { shareable } from "~/lib/http/sharing.server";
import type { Route } from "./+types/privacy";

export const loader = () => ({ article: renderArticle(PRIVACY_TEXT) });

export const headers = () => shareable(["site"]);

export const meta: Route.MetaFunction = ({ matches }) =>
  pageMeta(matches, {
    ...INFO_PAGES.privacy,
    description:
      "Ziyaretçilere çerez bırakmıyor, IP adreslerini saklamıyoruz. Neyi, nasıl saydığımız bu sayfada.",
  });

export default function Privacy({ loaderData }: Route.ComponentProps) {
  return (
    <InfoPage title={INFO_PAGES.privacy.title}>
      <Article html={loaderData.article} />
    </InfoPage>
  );
}
