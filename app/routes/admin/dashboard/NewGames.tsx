import { Form } from "react-router";
import { Button, ButtonRow } from "~/ui/Button";
import { Card, Note } from "~/ui/Card";
import { useScreen } from "~/ui/panel/panel";

export const ADD_NEW_GAMES = "addNewGames";
export const DISMISS_NEW_GAMES = "dismissNewGames";

export const NEW_GAMES_FAILURES = new Map<string | undefined, string>([
  [ADD_NEW_GAMES, "İşlem başlatılamadı"],
  [DISMISS_NEW_GAMES, "Kaydedilemedi"],
]);

const MAX_NAMED = 20;

/** Offers the games that an upgrade has brought to the catalogue. */
export function NewGames({ titles, hasAi }: { titles: string[]; hasAi: boolean }) {
  const more = titles.length - MAX_NAMED;
  return (
    <Card title={`Katalogda ${titles.length} yeni oyun var`}>
      <p>{titles.slice(0, MAX_NAMED).join(", ") + (more > 0 ? ` ve ${more} oyun daha` : "")}</p>
      {hasAi && <Note>Açıklamaları yapay zekâ servisinden istenir; servis bunun için ücret alabilir.</Note>}
      <Form method="post" action={useScreen("").url()} preventScrollReset>
        <ButtonRow>
          <Button name="intent" value={ADD_NEW_GAMES} tone="primary">
            Siteye Ekle
          </Button>
          <Button name="intent" value={DISMISS_NEW_GAMES}>
            Gerek Yok
          </Button>
        </ButtonRow>
      </Form>
    </Card>
  );
}
