import { tokenize } from "linkifyjs";
import { InfoPage } from "~/features/portal/frame/InfoPage";
import { stayOnFailure } from "~/features/portal/network";
import { INFO_PAGES, pageMeta } from "~/features/portal/portal";
import { getSite } from "~/features/settings/site.server";
import { shareable } from "~/lib/http/sharing.server";
import type { Route } from "./+types/contact";

/** The text in parts, of which web and e-mail addresses have a link. */
export const loader = async () => ({
  parts: tokenize((await getSite()).contactText).map((token) => {
    const href = token.isLink ? token.toHref("https") : "";
    return { text: token.toString(), href: /^(https?|mailto):/i.test(href) ? href : undefined };
  }),
});

export const clientLoader = ({ request, serverLoader }: Route.ClientLoaderArgs) =>
  stayOnFailure(serverLoader(), request);

export const headers = () => shareable(["site"]);

export const meta: Route.MetaFunction = ({ matches }) =>
  pageMeta(matches, { ...INFO_PAGES.contact, description: "Soru, öneri ve reklam için bize ulaşın." });

export default function Contact({ loaderData: { parts } }: Route.ComponentProps) {
  return (
    <InfoPage title={INFO_PAGES.contact.title}>
      <p>
        {parts.length === 0
          ? "Site yöneticisi henüz iletişim bilgisi eklemedi."
          : parts.map(({ text, href }, index) =>
              href ? (
                <a key={index} href={href}>
                  {text}
                </a>
              ) : (
                text
              ),
            )}
      </p>
    </InfoPage>
  );
}
