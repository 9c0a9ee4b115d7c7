import { AD_SIZES_PX, PAGE_SLOT_LABELS, SLOTS_OF_FORMAT, type PageSlot } from "~/features/ads/ad";
import { formatMonth, formatNumber } from "~/lib/input/format";
import { Note } from "~/ui/Card";
import type { AdvertisePageData } from "./advertise.server";
import styles from "./SlotCards.module.css";
import { SlotPhone } from "./SlotPhone";

type Slots = AdvertisePageData["slots"];

const PLACES: Record<PageSlot, string> = {
  home: "Ana sayfanın, kategorilerin ve yazıların en üstünde.",
  gameTop: "Her oyun sayfasında, oyunun hemen üstünde.",
  gameBottom: "Her oyun sayfasında, oyunun hemen altında.",
  grid: "Ziyaretçi oyun seçerken, oyunların arasında.",
  homeSplash: "Ana sayfa açılırken, tüm ekranda tek başına.",
  gameSplash: "Dışarıdan bir oyuna gelene, tüm ekranda tek başına.",
};

function Free({ month, expected, free, isBegun }: Slots[number]["months"][number] & { isBegun: boolean }) {
  const isFull = expected > 0 && free === 0;
  return (
    <div>
      <dt>{formatMonth(month) + (isBegun ? " (kalan)" : "")}</dt>
      <dd>{isFull ? "Dolu" : `${formatNumber(free)} boş`}</dd>
      <dd className={styles.bar} aria-hidden="true">
        <span style={{ width: `${expected && Math.round((100 * free) / expected)}%` }} />
      </dd>
    </div>
  );
}

function SlotCard({ slot, monthly, months }: Slots[number]) {
  const { width, height } = AD_SIZES_PX[SLOTS_OF_FORMAT.banner.includes(slot) ? "horizontal" : "square"];
  return (
    <li className={styles.slot}>
      <SlotPhone slot={slot} />
      <div>
        <h3>{PAGE_SLOT_LABELS[slot]}</h3>
        <Note>{PLACES[slot]}</Note>
        <dl>
          <div>
            <dt>Boyut</dt>
            <dd>{`${width}×${height} px`}</dd>
          </div>
          {monthly !== undefined && (
            <div>
              <dt>Aylık Gösterim</dt>
              <dd>{formatNumber(monthly)}</dd>
            </div>
          )}
          {months.map((month, index) => (
            <Free key={month.month} {...month} isBegun={index === 0} />
          ))}
        </dl>
      </div>
    </li>
  );
}

export function SlotCards({ slots }: { slots: Slots }) {
  const hasForecast = slots.some(({ months }) => months.length > 0);
  return (
    <section className={styles.slots} aria-labelledby="alanlar">
      <h2 id="alanlar">Reklam Alanları</h2>
      <Note>
        {hasForecast
          ? "Aylık ve boş gösterimler, son haftaların ziyaretlerinden yapılmış tahminlerdir."
          : "Aylık gösterim ve boş yer için henüz tahmin yok: bunun için en az bir haftalık sayım gerekiyor."}
      </Note>
      <ul>
        {slots.map((slot) => (
          <SlotCard key={slot.slot} {...slot} />
        ))}
      </ul>
    </section>
  );
}
