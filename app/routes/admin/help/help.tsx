import { Article } from "~/features/articles/Article";
import { renderArticle } from "~/features/articles/markdown";
import { slugify } from "~/lib/input/fold";
import { Card } from "~/ui/Card";
import { Screen } from "~/ui/panel/Screen";
import type { Route } from "./+types/help";
import styles from "./help.module.css";
import { INTRODUCTION, TOPICS } from "./topics.server";

const listOf = (titles: string[]) => titles.map((title) => `- [${title}](#${slugify(title)})`).join("\n");

/** Nothing is folded, so that Back returns to the same step, and the page can be printed in case the server goes down. */
export function loader() {
  const contents = Object.entries(TOPICS).map(
    ([group, topics]) => `**${group}**\n\n${listOf(Object.keys(topics))}`,
  );
  const texts = [
    ["Konular", [...contents, INTRODUCTION].join("\n\n")] as const,
    ...Object.values(TOPICS).flatMap((topics) => Object.entries(topics)),
  ];
  return texts.map(([title, text]) => ({ title, anchor: slugify(title), html: renderArticle(text) }));
}

export default function Help({ loaderData }: Route.ComponentProps) {
  return (
    <Screen>
      {loaderData.map(({ title, anchor, html }) => (
        <Card key={anchor} title={title} anchor={anchor} isNarrow>
          <div className={styles.topic}>
            <Article html={html} />
          </div>
        </Card>
      ))}
    </Screen>
  );
}
