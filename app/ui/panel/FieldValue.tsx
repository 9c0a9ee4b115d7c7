import { describeValue, formatNumber, type FieldWords } from "~/lib/input/format";
import { isShowable } from "~/lib/input/pictures";
import { Thumbnail } from "../Thumbnail";
import styles from "./EditForm.module.css";

const MAX_OPEN_CHARS = 600;

/** A stored or typed value as the operator reads it, in 'Geçmiş' and where two people's changes clash. */
export function FieldValue({ words, name, value }: { words: FieldWords; name: string; value: unknown }) {
  const text = describeValue(words, name, value);
  if (words.pictures?.includes(name) && isShowable(text))
    return (
      <span className={styles.picture}>
        <Thumbnail imageUrl={text} />
        {text.startsWith("/uploads/") ? "Yüklenen resim" : text}
      </span>
    );
  if (text.length <= MAX_OPEN_CHARS) return text;
  // An article would fill the screen twice over.
  return (
    <details>
      <summary>{formatNumber(text.length)} karakterlik yazı</summary>
      {text}
    </details>
  );
}
