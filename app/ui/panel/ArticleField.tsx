import type { ComponentProps } from "react";
import { MAX_ARTICLE_CHARS } from "~/lib/constants";
import { formatNumber } from "~/lib/input/format";
import { TextAreaField } from "../Field";

interface ArticleFieldProps extends ComponentProps<typeof TextAreaField> {
  /** A sentence that says where visitors see it. */
  where: string;
  typed?: string;
}

export function ArticleField({ where, typed = "", ...field }: ArticleFieldProps) {
  const length = `${formatNumber(typed.length)} / ${formatNumber(MAX_ARTICLE_CHARS)} karakter`;
  const help =
    "Markdown ile yazılır: ## Başlık, **kalın**, - madde, [bağlantı](https://…). HTML düz metin olarak görünür.";
  const warning =
    /<\/(p|h\d|a|div|strong|li)>/i.test(typed) &&
    "Yazıda HTML etiketleri var; ziyaretçiler bunları olduğu gibi görür.";
  return (
    <TextAreaField rows={8} hint={`${where} ${help} ${length}.`} warning={warning || undefined} {...field} />
  );
}
