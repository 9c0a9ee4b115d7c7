import { Article } from "~/features/articles/Article";
import { renderArticle } from "~/features/articles/markdown";
import { mayOpen, maySee, type Role } from "~/lib/http/screens";
import { slugify } from "~/lib/input/fold";
import { Card } from "~/ui/Card";
import { Screen } from "~/ui/panel/Screen";
import { sessionContext } from "../shell/session.server";
import type { Route } from "./+types/help";
import styles from "./help.module.css";
import { INTRODUCTION, RELEASE, TOPICS } from "./topics.server";

const listOf = (titles: string[]) => titles.map((title) => `- [${title}](#${slugify(title)})`).join("\n");

/** A link to a screen that the role can't open becomes its words. */
const withOpenLinks = (role: Role, text: string) =>
  text.replace(/\[([^\]]+)\]\((\/admin[^)]*)\)/g, (link, words, address) =>
    mayOpen(role, address) ? link : words,
  );

/** Nothing is folded, so that Back returns to the same step, and the page can be printed in case the server goes down. */
export function loader({ context }: Route.LoaderArgs) {
  const { role } = context.get(sessionContext).admin;
  const groups = Object.entries(TOPICS).map(([name, all]) => ({
    name,
    topics: Object.entries(all).flatMap(([title, { about, text }]) =>
      maySee(role, about) ? { title, text: withOpenLinks(role, text) } : [],
    ),
  }));
  const contents = groups.map(
    ({ name, topics }) => `**${name}**\n\n${listOf(topics.map(({ title }) => title))}`,
  );
  const texts = [
    { title: "Konular", text: [RELEASE, ...contents, INTRODUCTION].join("\n\n") },
    ...groups.flatMap(({ topics }) => topics),
  ];
  return texts.map(({ title, text }) => ({ title, anchor: slugify(title), html: renderArticle(text) }));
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
