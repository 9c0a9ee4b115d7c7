import {
  useContext,
  useDeferredValue,
  useEffect,
  useMemo,
  useRef,
  useState,
  type ClipboardEvent,
  type UIEvent,
} from "react";
import { MAX_ARTICLE_CHARS, MAX_IMAGE_BYTES } from "~/lib/constants";
import { formatNumber } from "~/lib/input/format";
import { ACCEPTED_PICTURE_TYPES, ARTICLE_PICTURE, PICTURE_HINT, UPLOAD_MESSAGES } from "~/lib/input/pictures";
import { Button } from "~/ui/Button";
import { Field, InputField, TextArea } from "~/ui/Field";
import { ICONS } from "~/ui/Icon";
import { IntentButton } from "~/ui/panel/EditForm";
import type { PartOfForm } from "~/ui/panel/use-typed-form";
import { useHydrated } from "~/ui/use-browser-value";
import { useSubmitting } from "~/ui/use-submitting";
import { PanelContext } from "~/ui/panel/panel";
import { gameIdAt } from "./game-cards";
import { Article } from "./Article";
import styles from "./ArticleField.module.css";
import {
  addLink,
  continueLists,
  hasFormatting,
  markdownOf,
  markLines,
  pastePlain,
  putPasted,
  putPicture,
  toggleBold,
} from "./editing.client";
import { ARTICLE_NAME, PREVIEW_ARTICLE } from "./intents";
import { renderArticle } from "./markdown";

const TOOLS: [label: string, icon: string, apply: (box: HTMLTextAreaElement) => void][] = [
  ["Ara Başlık", "M6 5v14M18 5v14M6 12h12", (box) => markLines(box, "## ")],
  ["Kalın", "M7 5h6a3.5 3.5 0 0 1 0 7H7zM7 12h7a3.5 3.5 0 0 1 0 7H7z", toggleBold],
  ["Liste", "M9 6h11M9 12h11M9 18h11M4 6h.5M4 12h.5M4 18h.5", (box) => markLines(box, "- ")],
  ["Bağlantı", "M10 14l4-4M11 6l1-1a4.9 4.9 0 0 1 7 7l-1 1M13 18l-1 1a4.9 4.9 0 0 1-7-7l1-1", addLink],
];

const WARNINGS = {
  tags: "Yazıda HTML etiketleri var; ziyaretçiler bunları olduğu gibi görür.",
  pictures: "Yapıştırılan yazıdaki resimler gelmedi. Onları Resim düğmesiyle yükleyin.",
  length: "Yazı sınırı aşıyor; kısaltmadan kaydedilemez.",
};

function scrollPreviewAlong({ currentTarget: box }: UIEvent) {
  const preview = box.nextElementSibling as Element;
  const room = ({ scrollHeight, clientHeight }: Element) => scrollHeight - clientHeight;
  preview.scrollTop = (box.scrollTop / room(box)) * room(preview);
}

/** A phone's keyboard pushes the top of the window out of view. This tells the toolbar how far, until it is stopped. */
function followView(editor: HTMLElement | null) {
  const view = window.visualViewport;
  const follow = () => editor?.style.setProperty("--out-of-view", `${view?.offsetTop}px`);
  const events = ["scroll", "resize"];
  for (const name of events) view?.addEventListener(name, follow);
  return () => events.forEach((name) => view?.removeEventListener(name, follow));
}

interface ArticleFieldProps<Name extends string> {
  form: PartOfForm<NoInfer<Name>>;
  name: Name;
  /** A sentence that says where visitors see it. */
  where: string;
  /** For an editor that fills a large dialog. */
  isWide?: boolean;
}

/** Whether a group of fields that holds the editor has to be open. */
export const needsOpenEditor = ({ errors, outcome }: Pick<PartOfForm<never>, "errors" | "outcome">) =>
  ARTICLE_PICTURE in errors || outcome?.intent === PREVIEW_ARTICLE;

/** The editor of every article. Its form needs an `ArticlePictureField` too. */
export function ArticleField<Name extends string>({ form, name, where, isWide }: ArticleFieldProps<Name>) {
  const { label, error, ...area } = form.field(name);
  const { outcome, values, errors } = form;
  const typed = values[name] ?? "";
  const host = useRef<HTMLDivElement>(null);
  const pictureAt = useRef(0);
  const [isPreviewing, setPreviewing] = useState(outcome?.intent === PREVIEW_ARTICLE);
  const [notice, setNotice] = useState("");
  const sent = useSubmitting();
  const isHydrated = useHydrated();
  // Typing goes first, and the preview follows when there is time.
  const shown = useDeferredValue(typed);
  const { host: siteHost } = useContext(PanelContext).site;
  const html = useMemo(
    () =>
      renderArticle(shown.slice(0, 2 * MAX_ARTICLE_CHARS), (address) => {
        // The id has only letters, digits and hyphens.
        const id = gameIdAt(address, siteHost);
        return (
          id &&
          `<span data-card><span><strong>${id}</strong><small>Oyun yayındaysa burada kartı çıkar.</small></span></span>`
        );
      }),
    [shown, siteHost],
  );

  const box = () => host.current?.querySelector("textarea") as HTMLTextAreaElement;
  useEffect(() => {
    if (outcome?.picture) putPicture(box(), outcome.picture, pictureAt.current);
  }, [outcome]);
  useEffect(() => continueLists(box()), []);
  useEffect(() => followView(host.current), []);

  /** Submits the form with the file, and then empties the file input, so that a save doesn't send it again. */
  function upload(files: FileList | null) {
    const input = box().form?.elements.namedItem(ARTICLE_PICTURE) as HTMLInputElement;
    const isTooLarge = (files?.[0]?.size ?? 0) >= MAX_IMAGE_BYTES;
    setNotice(isTooLarge ? UPLOAD_MESSAGES.tooLarge : "");
    pictureAt.current = box().selectionEnd;
    input.files = files;
    if (!isTooLarge)
      input.form?.requestSubmit(host.current?.querySelector(`button[value=${ARTICLE_PICTURE}]`));
    input.files = new DataTransfer().files;
  }

  function paste(event: ClipboardEvent) {
    const { files } = event.clipboardData;
    const pasted = event.clipboardData.getData("text/html");
    const plain = event.clipboardData.getData("text/plain");
    // Word adds a picture of the text that was copied, so a file counts only where there is no text.
    const isPicture = files.length > 0 && !plain.trim();
    if (!isPicture && !hasFormatting(pasted)) return pastePlain(box(), plain, event);
    event.preventDefault();
    if (isPicture) return upload(files);
    putPasted(box(), markdownOf(pasted), plain);
    setNotice(/<img[^>]*src="?(file|data|blob):/i.test(pasted) ? WARNINGS.pictures : "");
  }

  const warning =
    notice ||
    (typed.length > MAX_ARTICLE_CHARS && WARNINGS.length) ||
    (/<\/(p|h\d|a|div|strong|li)>/i.test(typed) && WARNINGS.tags);
  const hint = (
    <>
      {where} Tek başına bir satırdaki oyun adresi kart olur.{" "}
      <span className="without-script">Biçimler: ## Başlık, **kalın**, - madde, [bağlantı](https://…). </span>
      <span>{`${formatNumber(typed.length)} / ${formatNumber(MAX_ARTICLE_CHARS)} karakter.`}</span>
    </>
  );
  return (
    <Field label={label} hint={hint} error={error ?? errors[ARTICLE_PICTURE]} warning={warning || undefined}>
      {(control) => (
        <div
          ref={host}
          className={`${styles.editor} ${isWide ? styles.isWide : ""}`}
          data-previewing={isPreviewing || undefined}
        >
          <input type="hidden" name={ARTICLE_NAME} value={name} />
          <div className={styles.bar}>
            <span className={`${styles.tools} needs-script`}>
              {TOOLS.map(([label, icon, apply]) => (
                <Button
                  key={label}
                  type="button"
                  tone="quiet"
                  icon={icon}
                  aria-label={label}
                  onClick={() => apply(box())}
                />
              ))}
              <Button
                type="button"
                tone="quiet"
                icon={ICONS.picture}
                aria-label="Resim"
                disabled={Boolean(sent)}
                busy={sent?.get("intent") === ARTICLE_PICTURE}
                onClick={({ currentTarget }) =>
                  (currentTarget.nextElementSibling as HTMLInputElement).click()
                }
              />
              <input
                type="file"
                accept={ACCEPTED_PICTURE_TYPES}
                hidden
                onChange={({ currentTarget: picker }) => {
                  upload(picker.files);
                  picker.value = "";
                }}
              />
              <button name="intent" value={ARTICLE_PICTURE} hidden />
            </span>
            {isHydrated ? (
              <Button type="button" tone="quiet" onClick={() => setPreviewing(!isPreviewing)}>
                {isPreviewing ? "Düzenle" : "Önizle"}
              </Button>
            ) : (
              <IntentButton intent={PREVIEW_ARTICLE} tone="quiet">
                Önizle
              </IntentButton>
            )}
          </div>
          <div className={styles.panes}>
            <TextArea {...control} {...area} onPaste={paste} onScroll={scrollPreviewAlong} />
            <section
              className={`${styles.preview} as-on-the-portal`}
              aria-label="Önizleme"
              tabIndex={0}
              autoFocus={!isHydrated && isPreviewing}
              // A link that is followed here would leave the form.
              onClick={(event) => event.preventDefault()}
            >
              <Article html={html || "<p>Yazdıklarınız burada, ziyaretçilerin göreceği gibi görünür.</p>"} />
            </section>
          </div>
        </div>
      )}
    </Field>
  );
}

/** Goes last in a form, like every file input. Where scripts run, the editor's button fills it. */
export function ArticlePictureField() {
  return (
    <div className="without-script">
      <InputField
        label="Yazıya Resim Ekle"
        name={ARTICLE_PICTURE}
        type="file"
        accept={ACCEPTED_PICTURE_TYPES}
        hint={`${PICTURE_HINT} Önizleyince ya da kaydedince yazının sonuna eklenir.`}
      />
    </div>
  );
}
