import { Article } from "~/features/articles/Article";
import { renderArticle } from "~/features/articles/markdown";
import { Card } from "~/ui/Card";
import { FieldGroup } from "~/ui/Field";
import { Screen } from "~/ui/panel/Screen";
import type { Route } from "./+types/help";
import { TOPICS } from "./topics.server";

export const loader = () =>
  Object.entries(TOPICS).map(([title, topics]) => ({
    title,
    topics: Object.entries(topics).map(([title, text]) => ({ title, html: renderArticle(text) })),
  }));

export default function Help({ loaderData }: Route.ComponentProps) {
  return (
    <Screen>
      {loaderData.map(({ title, topics }) => (
        <Card key={title} title={title} isNarrow>
          {topics.map(({ title, html }) => (
            <FieldGroup key={title} title={title}>
              <Article html={html} />
            </FieldGroup>
          ))}
        </Card>
      ))}
    </Screen>
  );
}
