import { formatNumber } from "~/lib/input/format";
import { Button } from "~/ui/Button";
import { Note } from "~/ui/Card";
import { Options } from "~/ui/Field";
import { useSubmitting } from "~/ui/use-submitting";
import styles from "../Import.module.css";
import { CHOICES, type PostReport } from "./post";

const GROUPS = { bad: "Hatalı", game: "Oyun", page: "Yazı", skip: "Atlanan" };
type Group = keyof typeof GROUPS;
const POSTS_PER_PAGE = 30;

const groupOf = ({ fault, becomes }: PostReport): Group => (fault ? "bad" : becomes);

/** One page of one group. `shown` is as in "game-30", for the games after the first 30. */
export function pageOfPosts(posts: PostReport[], shown: string) {
  const groups = (Object.keys(GROUPS) as Group[])
    .map((group) => ({ group, members: posts.filter((post) => groupOf(post) === group) }))
    .filter(({ members }) => members.length > 0);
  const [wanted, skipped] = shown.split("-");
  const { group, members = [] } = groups.find(({ group }) => group === wanted) ?? groups[0] ?? {};
  const start = group === wanted && Number(skipped) < members.length ? Number(skipped) : 0;
  const sizes = groups.map(({ group, members }) => ({ group, size: members.length }));
  return { sizes, group, start, total: members.length, posts: members.slice(start, start + POSTS_PER_PAGE) };
}

/** Each of its buttons sends the form, so that no choice is lost on the way to another page. */
export function PostList({ sizes, group, start, total, posts }: ReturnType<typeof pageOfPosts>) {
  const sent = useSubmitting();
  const leadsTo = (to: Group | undefined, at = 0) => {
    const value = `${to}-${at}`;
    return {
      name: "show",
      value,
      formNoValidate: true,
      disabled: Boolean(sent),
      busy: sent?.get("show") === value,
    };
  };
  return (
    <>
      <div className={styles.groups} role="group" aria-label="Kayıtlar ne olacak">
        {sizes.map(({ group: own, size }) => (
          <Button key={own} aria-pressed={own === group} {...leadsTo(own)}>
            {`${GROUPS[own]} ${formatNumber(size)}`}
          </Button>
        ))}
      </div>
      <ul className={styles.posts}>
        {posts.map(({ at, title, becomes, why, fault, choices }) => (
          <li key={`${at} ${becomes}`}>
            <strong>{title || "(başlıksız)"}</strong>
            {choices.length > 0 && (
              <>
                <input type="hidden" name={`was.${at}`} value={becomes} />
                <select name={`post.${at}`} aria-label={`Ne olsun: ${title}`} defaultValue={becomes}>
                  <Options labels={Object.fromEntries(choices.map((choice) => [choice, CHOICES[choice]]))} />
                </select>
              </>
            )}
            <p data-fault={fault && ""}>{fault ?? why}</p>
          </li>
        ))}
      </ul>
      {total > POSTS_PER_PAGE && (
        <div className={styles.choice}>
          <Note>{`${formatNumber(start + 1)}–${formatNumber(start + posts.length)} / ${formatNumber(total)}`}</Note>
          <span className={styles.groups}>
            {start > 0 && <Button {...leadsTo(group, Math.max(0, start - POSTS_PER_PAGE))}>Önceki</Button>}
            {start + POSTS_PER_PAGE < total && (
              <Button {...leadsTo(group, start + POSTS_PER_PAGE)}>Sonraki</Button>
            )}
          </span>
        </div>
      )}
    </>
  );
}
