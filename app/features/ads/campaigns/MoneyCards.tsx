import { Fragment } from "react";
import { Form, Link } from "react-router";
import type { FieldErrors } from "~/lib/http/errors";
import { campaignUrl } from "~/lib/http/screens";
import { formatMonth, formatNumber } from "~/lib/input/format";
import { formatRange, type Range } from "~/lib/input/range";
import { Button } from "~/ui/Button";
import { Card, Note } from "~/ui/Card";
import { FigureTable } from "~/ui/FigureTable";
import { Rows, RowText } from "~/ui/panel/ListParts";
import { useScreen } from "~/ui/panel/panel";
import { RangeFields } from "~/ui/RangeFields";
import { EmptyMessage } from "~/ui/Table";
import { SLOT_LABELS } from "../ad";
import { CAMPAIGN_LABELS, formatLira } from "./campaign";
import styles from "./Campaigns.module.css";
import type { Debt } from "./debts.server";
import { FoldedCard } from "./FoldedCard";
import { HISTORY_DAYS_NEEDED, type Inventory } from "./inventory";

interface InventoryCardProps {
  range: Range;
  /** The operator has chosen the range. */
  isAsked: boolean;
  errors?: FieldErrors;
  /** Missing until there is enough traffic for a forecast. */
  months?: { month: string; range: Range; slots: Inventory }[];
}

const UNKNOWN_INVENTORY = `Henüz bilinmiyor. Tahmin için en az ${HISTORY_DAYS_NEEDED} günlük ziyaret gerekiyor.`;

export function InventoryCard({ range, isAsked, errors, months }: InventoryCardProps) {
  const title = "Satılabilecek Gösterim";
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
    <FoldedCard title={title} isOpen={isAsked}>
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
          <Note>Son dört haftaya göre tahmindir. Payı ya da hedefi olan kampanyalar yer ayırır.</Note>
        </>
      )}
    </FoldedCard>
  );
}

export function EarningsCard({ months }: { months: { month: string; lira: number }[] }) {
  const title = "Aylara Göre Kazanç";
  const { dialogUrl } = useScreen();
  const rows = months.map(({ month, lira }) => ({
    key: month,
    name: (
      <Link to={dialogUrl(`month/${month}`)} preventScrollReset>
        {formatMonth(month)}
      </Link>
    ),
    figures: [formatLira(lira)],
    size: Math.max(0, lira),
  }));
  return (
    <FoldedCard title={title}>
      {rows.length > 0 ? (
        <>
          <FigureTable label={title} headings={["Ay", "Kazanç"]} rows={rows} />
          <Note>Ücret, kampanya gösterildikçe kazanılır. Biten bir ay değişmez.</Note>
        </>
      ) : (
        <EmptyMessage>Ücretli bir kampanya gösterildikçe kazancı burada görünür.</EmptyMessage>
      )}
    </FoldedCard>
  );
}

/** The rest are folded. */
const OPEN_DEBTS = 5;

const PAY_LABEL = `${CAMPAIGN_LABELS.isPaid} Yap`;

function Debts({ debts }: { debts: Debt[] }) {
  const { url } = useScreen();
  return debts.map(({ advertiser, lira, campaigns }) => (
    <div key={advertiser}>
      <h3 className={styles.debtor}>
        <span>{advertiser}</span> <span>{formatLira(lira)}</span>
      </h3>
      <Rows>
        {campaigns.map(({ id, name, range, lira }) => (
          <li key={id}>
            <RowText>
              <Link to={campaignUrl(id)}>{name}</Link>
              <Note>
                {[formatRange(range), campaigns.length > 1 && formatLira(lira)].filter(Boolean).join(" · ")}
              </Note>
            </RowText>
            <Form method="post" action={url()} preventScrollReset replace>
              <input type="hidden" name="id" value={id} />
              <Button name="isPaid" value="true" aria-label={`${PAY_LABEL}: ${name}`}>
                {PAY_LABEL}
              </Button>
            </Form>
          </li>
        ))}
      </Rows>
    </div>
  ));
}

export function DebtsCard({ debts }: { debts: Debt[] }) {
  if (debts.length === 0) return null;
  return (
    <Card title="Ödenmeyenler">
      <Debts debts={debts.slice(0, OPEN_DEBTS)} />
      {debts.length > OPEN_DEBTS && (
        <details>
          <summary>{`${debts.length - OPEN_DEBTS} Reklamveren Daha`}</summary>
          <Debts debts={debts.slice(OPEN_DEBTS)} />
        </details>
      )}
    </Card>
  );
}
