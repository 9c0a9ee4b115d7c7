import { useContext, useEffect, type ReactNode } from "react";
import {
  Links,
  Meta,
  Outlet,
  Scripts,
  ScrollRestoration,
  useRouteLoaderData,
  type ShouldRevalidateFunction,
} from "react-router";
import wayBack from "~/features/portal/frame/way-back.inline?code";
import { getBrandHead } from "~/features/settings/brand.server";
import { THEME_COLOR } from "~/lib/constants";
import earlyEvents from "~/ui/early-events.inline?code";
import { ErrorScreen } from "~/ui/ErrorScreen";
import { InlineScript, NonceContext } from "~/ui/InlineScript";
import "~/ui/theme.css";

export const loader = getBrandHead;

/** Only a form of the panel can change the brand. */
export const shouldRevalidate: ShouldRevalidateFunction = ({
  formMethod,
  nextUrl,
  defaultShouldRevalidate,
}) => formMethod === "POST" && /^\/admin/i.test(nextUrl.pathname) && defaultShouldRevalidate;

export function Layout({ children }: { children: ReactNode }) {
  const brand = useRouteLoaderData<typeof loader>("root");
  const nonce = useContext(NonceContext);
  // For whatever has to know that the scripts have taken the page over, such as a browser test.
  useEffect(() => document.documentElement.setAttribute("data-hydrated", ""), []);
  return (
    <html lang="tr">
      <head>
        <meta charSet="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="theme-color" content={THEME_COLOR} />
        <Meta />
        <InlineScript code={earlyEvents} />
        <Links nonce="" />
        <link rel="icon" href={brand?.icon} />
        <link rel="apple-touch-icon" href={brand?.touchIcon} />
        {brand?.styles && <style dangerouslySetInnerHTML={{ __html: brand.styles }} />}
      </head>
      <body>
        {children}
        <ScrollRestoration nonce={nonce} />
        <InlineScript code={wayBack} />
        <Scripts nonce={nonce} />
      </body>
    </html>
  );
}

export default Outlet;

export function ErrorBoundary() {
  return (
    <main>
      <ErrorScreen />
    </main>
  );
}
