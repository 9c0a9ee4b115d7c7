import { formatNumber } from "~/lib/input/format";
import { Button } from "~/ui/Button";
import { Note } from "~/ui/Card";
import { Options } from "~/ui/Field";
import { useSubmitting } from "~/ui/use-submitting";
import type { OwnFrames } from "./frames";
import { CHOICES, POST_GROUPS, type PostGroup } from "./post";
import type { PageOfPosts } from "./post-list.server";
import styles from "../Import.module.css";

/** Each of its buttons sends the form, so that no choice is lost on the way to another page. */
export function PostList({
  sizes,
  group,
  items,
  total,
  page,
  pageCount,
  offset,
  ownFrames,
}: PageOfPosts & { ownFrames: OwnFrames }) {
  const sent = useSubmitting();
  const leadsTo = (to: PostGroup | undefined, toPage = 1) => {
    const value = `${to}-${toPage}`;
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
            {`${POST_GROUPS[own]} ${formatNumber(size)}`}
          </Button>
        ))}
      </div>
      <ul className={styles.posts}>
        {items.map(({ at, title, becomes, why, fault, choices }) => (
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
            {ownFrames[at] && (
              <label className={styles.tick}>
                <input type="hidden" name={`wasOwn.${at}`} value={String(ownFrames[at].isKept)} />
                <input type="checkbox" name={`own.${at}`} defaultChecked={ownFrames[at].isKept} />
                <span>
                  Sağlayıcının adresi yerine kendi çerçevesini kullan
                  <small>{ownFrames[at].address}</small>
                </span>
              </label>
            )}
          </li>
        ))}
      </ul>
      {pageCount > 1 && (
        <div className={styles.choice}>
          <Note>{`${formatNumber(offset + 1)}–${formatNumber(offset + items.length)} / ${formatNumber(total)}`}</Note>
          <span className={styles.groups}>
            {page > 1 && <Button {...leadsTo(group, page - 1)}>Önceki</Button>}
            {page < pageCount && <Button {...leadsTo(group, page + 1)}>Sonraki</Button>}
          </span>
        </div>
      )}
    </>
  );
}
