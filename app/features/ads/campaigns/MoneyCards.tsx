import { Form } from "react-router";
import type { FieldErrors } from "~/lib/http/errors";
import { formatMonth, formatNumber } from "~/lib/input/format";
import type { Range } from "~/lib/input/range";
import { Badge } from "~/ui/Badge";
import { Button } from "~/ui/Button";
import { Card, Note } from "~/ui/Card";
import { FigureTable } from "~/ui/FigureTable";
import { RangeFields } from "~/ui/RangeFields";
import { EmptyMessage } from "~/ui/Table";
import { SLOT_LABELS } from "../ad";
import { formatLira } from "./campaign";
import styles from "./Campaigns.module.css";
import type { inventoryOf } from "./inventory";
import { HISTORY_DAYS_NEEDED } from "./inventory";

interface InventoryCardProps {
  range: Range;
  errors?: FieldErrors;
  /** There are none while too little is known. */
  slots?: ReturnType<typeof inventoryOf>;
}

export const UNKNOWN_INVENTORY = `Ne kadar gösterim satabileceğiniz henüz bilinmiyor. Tahmin için en az ${HISTORY_DAYS_NEEDED} günlük ziyaret gerekiyor.`;

export function InventoryCard({ range, errors, slots }: InventoryCardProps) {
  const title = "Satılabilecek gösterim";
  const rows = slots?.map(({ slot, expected, booked, free }) => ({
    key: slot,
    name: SLOT_LABELS[slot],
    figures: [
      formatNumber(expected),
      formatNumber(booked),
      free < 0 ? (
        <Badge tone="warning">{formatNumber(-free)} fazla satıldı</Badge>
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
      {!errors && !rows && <EmptyMessage>{UNKNOWN_INVENTORY}</EmptyMessage>}
      {rows && (
        <>
          <FigureTable label={title} headings={["Alan", "Beklenen", "Ayrılan", "Boş"]} rows={rows} />
          <Note>
            Son dört haftanın aynı günlerinden tahmin edilir; geçmiş saatler katılmaz. Yalnızca hedefi olan
            kampanyalar yer ayırır.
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
      <Note>Ücretin teslim edilen kısmı: hedefi varsa gösterimlerine, yoksa gösterildiği günlere göre.</Note>
    </Card>
  );
}
