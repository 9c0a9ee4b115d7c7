import { useRouteLoaderData } from "react-router";
import { Article } from "~/features/articles/Article";
import { AdvertiserFrame } from "~/features/reports/AdvertiserFrame";
import { pathOf } from "~/lib/http/paths";
import { formatNumber, formatShare } from "~/lib/input/format";
import { formatRange, lengthOf } from "~/lib/input/range";
import { sum } from "~/lib/sum";
import { Card, Note } from "~/ui/Card";
import { FigureTable } from "~/ui/FigureTable";
import { LinkedText } from "../frame/InfoPage";
import { Logo } from "../frame/Logo";
import type { Portal } from "../portal";
import type { AdvertisePageData } from "./advertise.server";
import styles from "./AdvertisePage.module.css";
import { SlotCards } from "./SlotCards";

const CONTACT_ID = "iletisim";

function Totals({ range, visitors, plays }: AdvertisePageData) {
  if (visitors === 0) return <p className={styles.totals}>Son 30 günde henüz ziyaretçi sayılmadı.</p>;
  const totals = [
    { label: "Ziyaretçi", count: visitors },
    { label: "Günde Ortalama", count: Math.round(visitors / lengthOf(range)) },
    { label: "Görüntülenme", count: plays },
  ];
  return (
    <div className={styles.totals}>
      <h2>{`Son ${lengthOf(range)} Gün`}</h2>
      <dl>
        {totals.map(({ label, count }) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{formatNumber(count)}</dd>
          </div>
        ))}
      </dl>
      <p className={styles.range}>{`${formatRange(range)}. Ziyaretçi, günlük sayıların toplamıdır.`}</p>
    </div>
  );
}

function Sources({ sources }: AdvertisePageData) {
  const title = "Nereden Geliyorlar?";
  const total = sum(sources.map(({ visits }) => visits));
  const rows = sources.map(({ name, visits }) => ({
    key: name,
    name,
    figures: [formatNumber(visits), formatShare(visits, total)],
    size: visits,
  }));
  return (
    <Card title={title}>
      <FigureTable label={title} headings={["Kaynak", "Ziyaret", "Pay"]} rows={rows} />
    </Card>
  );
}

function HowWeCount() {
  // The whole address, because it is printed.
  const origin = useRouteLoaderData<Portal>("portal")?.origin ?? "";
  return (
    <Card title="Nasıl Sayıyoruz?">
      <ul className={styles.rules}>
        <li>
          <strong>Görülmeyen reklamı saymayız.</strong> Gösterim, resminizin en az yarısı bir saniye ekranda
          kalınca ya da reklam tıklanınca sayılır.
        </li>
        <li>
          <strong>Ziyaretçiyi gün gün sayarız.</strong> Çerez bırakmaz, kimseyi ertesi güne izlemeyiz. Üç ayrı
          gün gelen kişi üç ziyaretçidir. Görüntülenme, bir oyunun sayfasının açılmasıdır.
        </li>
        <li>
          <strong>Sayılar kendi ölçümümüzdür.</strong> Kendini tanıtan botlar sayılmaz, tanıtmayanlar
          sayılabilir. Bağımsız bir denetim yoktur.
        </li>
      </ul>
      <Note>
        <a href={origin + pathOf("countingRules")} className={styles.allRules}>
          Sayım Kurallarının Tamamı
        </a>
      </Note>
    </Card>
  );
}

/** The page that sells the site's slots. */
export function AdvertisePage({ page }: { page: AdvertisePageData }) {
  const { site, article, contact, sources, slots } = page;
  const hasContact = contact.length > 0;
  return (
    <AdvertiserFrame>
      <div className={styles.page}>
        <div className={`${styles.hero} as-on-the-portal`}>
          <a href={pathOf("home")} className={styles.logo}>
            <Logo site={site} />
          </a>
          <div className={styles.pitch}>
            <h1>Reklamınız Oyunun Yanında Olsun</h1>
            <p>{`${site.name}, ücretsiz slot demolarının telefonda oynandığı bir oyun sitesidir.`}</p>
            {hasContact && (
              <a href={`#${CONTACT_ID}`} className={styles.call}>
                Teklif İsteyin
              </a>
            )}
          </div>
          <Totals {...page} />
        </div>
        {article && (
          <div className={styles.text}>
            <Article html={article} />
          </div>
        )}
        <div className={styles.pair}>
          {sources.length > 0 && <Sources {...page} />}
          <HowWeCount />
        </div>
        <SlotCards slots={slots} />
        {hasContact && (
          <div id={CONTACT_ID} className={`${styles.contact} as-on-the-portal`}>
            <h2>Teklif İçin Bize Ulaşın</h2>
            <p>
              <LinkedText parts={contact} />
            </p>
          </div>
        )}
      </div>
    </AdvertiserFrame>
  );
}
