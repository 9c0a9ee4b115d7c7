import { InfoPage } from "~/features/portal/frame/InfoPage";
import { INFO_PAGES, pageMeta } from "~/features/portal/portal";
import { getSite } from "~/features/settings/site.server";
import { shareable } from "~/lib/sharing.server";
import type { Route } from "./+types/contact";

export const loader = async () => ({ text: (await getSite()).contactText });

export const headers = () => shareable(["site"]);

export const meta: Route.MetaFunction = ({ matches }) =>
  pageMeta(matches, { ...INFO_PAGES.contact, description: "Soru, öneri ve reklam için bize ulaşın." });

export default function Contact({ loaderData }: Route.ComponentProps) {
  return (
    <InfoPage title={INFO_PAGES.contact.title}>
      <p>{loaderData.text || "Site yöneticisi henüz iletişim bilgisi eklemedi."}</p>
    </InfoPage>
  );
}
