import { linkAddresses } from "~/features/portal/contact.server";
import { InfoPage, LinkedText } from "~/features/portal/frame/InfoPage";
import { INFO_PAGES, pageMeta } from "~/features/portal/portal";
import { getSite } from "~/features/settings/site.server";
import { shareable } from "~/lib/http/sharing.server";
import type { Route } from "./+types/contact";

export const loader = async () => ({ parts: linkAddresses((await getSite()).contactText) });

export const headers = () => shareable(["site"]);

export const meta: Route.MetaFunction = ({ matches }) =>
  pageMeta(matches, { ...INFO_PAGES.contact, description: "Soru, öneri ve reklam için bize ulaşın." });

export default function Contact({ loaderData: { parts } }: Route.ComponentProps) {
  return (
    <InfoPage title={INFO_PAGES.contact.title}>
      <p>
        {parts.length === 0 ? (
          "Site yöneticisi henüz iletişim bilgisi eklemedi."
        ) : (
          <LinkedText parts={parts} />
        )}
      </p>
    </InfoPage>
  );
}
