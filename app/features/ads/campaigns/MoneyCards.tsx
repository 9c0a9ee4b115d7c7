import { Fragment } from "react";
import { Form } from "react-router";
import type { FieldErrors } from "~/lib/http/errors";
import { formatMonth, formatNumber } from "~/lib/input/format";
import { formatRange, type Range } from "~/lib/input/range";
import { Button } from "~/ui/Button";
import { Card, Note } from "~/ui/Card";
import { FigureTable } from "~/ui/FigureTable";
import { RangeFields } from "~/ui/RangeFields";
import { EmptyMessage } from "~/ui/Table";
import { SLOT_LABELS } from "../ad";
import { formatLira } from "./campaign";
import styles from "./Campaigns.module.css";
import { HISTORY_DAYS_NEEDED, type Inventory } from "./inventory";

interface InventoryCardProps {
  range: Range;
  errors?: FieldErrors;
  /** Missing until there is enough traffic for a forecast. */
  months?: { month: string; range: Range; slots: Inventory }[];
}

export const UNKNOWN_INVENTORY = `Ne kadar gösterim satabileceğiniz henüz bilinmiyor. Tahmin için en az ${HISTORY_DAYS_NEEDED} günlük ziyaret gerekiyor.`;

export function InventoryCard({ range, errors, months }: InventoryCardProps) {
  const title = "Satılabilecek gösterim";
  const rowsOf = (slots: Inventory) =>
    slots.map(({ slot, expected, booked, free }) => ({
      key: slot,
      name: SLOT_LABELS[slot],
      figures: [
        formatNumber(expected),
        formatNumber(booked),
        free < 0 ? (
          <span className={styles.oversold}>{formatNumber(-free)} fazla satıldı</span>
        ) : (
          <strong>{formatNumber(free)}</strong>
        ),
      ],
    }));
  return (
    <Card title={title}>
      <Form className={styles.range} noValidate preventScrollReset>
        <RangeFields range={range} errors={errors} />
        <Button>Göster</Button>
      </Form>
      {!errors && !months && <EmptyMessage>{UNKNOWN_INVENTORY}</EmptyMessage>}
      {months && (
        <>
          {months.map(({ month, range, slots }) => (
            <Fragment key={month}>
              <div className={styles.month}>
                <h3>{formatMonth(month)}</h3>
                <Note>{formatRange(range)}</Note>
              </div>
              <FigureTable
                label={`${title}: ${formatMonth(month)}`}
                headings={["Alan", "Beklenen", "Ayrılan", "Boş"]}
                rows={rowsOf(slots)}
              />
            </Fragment>
          ))}
          <Note>
            Son dört haftanın aynı günlerinden tahmin edilir; geçmiş saatler katılmaz. Yalnızca payı ya da
            hedefi olan kampanyalar yer ayırır.
          </Note>
        </>
      )}
    </Card>
  );
}

export function EarningsCard({ months }: { months: { month: string; lira: number }[] }) {
  const title = "Aylara göre kazanç";
  const rows = months.map(({ month, lira }) => ({
    key: month,
    name: formatMonth(month),
    figures: [formatLira(lira)],
    size: lira,
  }));
  return (
    <Card title={title}>
      {rows.length > 0 ? (
        <FigureTable label={title} headings={["Ay", "Kazanç"]} rows={rows} />
      ) : (
        <EmptyMessage>Ücreti yazılmış bir kampanya gösterildikçe kazancı burada görünür.</EmptyMessage>
      )}
      <Note>
        Ücretin hak edilen kısmı: hedefi varsa gösterimlerine, yoksa gösterildiği günlere göre. Biten bir
        günün kazancı bir daha değişmez.
      </Note>
    </Card>
  );
}
