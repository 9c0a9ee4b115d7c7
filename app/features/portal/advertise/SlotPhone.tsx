import type { ReactNode } from "react";
import type { PageSlot } from "~/features/ads/ad";
import { MOTIFS } from "~/features/games/cover-art";
import styles from "./SlotPhone.module.css";

// The screen's content runs from x = 10 to 110, and from y = 32 to 222.
const TILE_HUES = [258, 336, 208, 18, 168, 280, 226];

function Tile({ x, y, number }: Record<"x" | "y" | "number", number>) {
  const hue = TILE_HUES[number % TILE_HUES.length];
  return (
    <g transform={`translate(${x} ${y})`}>
      <rect width="30" height="30" rx="5" fill={`hsl(${hue} 45% 28%)`} />
      <path
        d={MOTIFS[number % MOTIFS.length]?.shape}
        transform="translate(6.6 6.6) scale(.35)"
        fill={`hsl(${hue} 60% 58%)`}
      />
    </g>
  );
}

function Tiles({ y, rows }: { y: number; rows: number }) {
  return Array.from({ length: 3 * rows }, (_, index) => (
    <Tile key={index} x={10 + 35 * (index % 3)} y={y + 35 * Math.floor(index / 3)} number={index + y} />
  ));
}

function Game({ y }: { y: number }) {
  return (
    <>
      <rect x="10" y={y} width="100" height="150" rx="5" className={styles.surface} />
      <Tiles y={y + 25} rows={2} />
      <circle cx="60" cy={y + 120} r="12" className={styles.control} />
    </>
  );
}

function Ad({ y, height }: { y: number; height: number }) {
  return (
    <g className={styles.ad}>
      <rect x="10" y={y} width="100" height={height} rx="5" />
      <text x="60" y={y + height / 2 + 4.5}>
        Reklamınız
      </text>
    </g>
  );
}

function Splash({ children }: { children: ReactNode }) {
  return (
    <>
      <g opacity=".22">{children}</g>
      <Ad y={84} height={56} />
      <rect x="40" y="152" width="40" height="13" rx="6.5" className={styles.control} />
    </>
  );
}

const SCREENS: Record<PageSlot, ReactNode> = {
  home: (
    <>
      <Ad y={32} height={35} />
      <rect x="10" y="72" width="100" height="10" rx="5" className={styles.surface} />
      <Tiles y={87} rows={4} />
    </>
  ),
  gameTop: (
    <>
      <Ad y={32} height={35} />
      <Game y={72} />
    </>
  ),
  gameBottom: (
    <>
      <Game y={32} />
      <Ad y={187} height={35} />
    </>
  ),
  grid: (
    <>
      <Tiles y={32} rows={2} />
      <Ad y={101} height={52} />
      <Tiles y={157} rows={2} />
    </>
  ),
  homeSplash: (
    <Splash>
      <Tiles y={40} rows={5} />
    </Splash>
  ),
  gameSplash: (
    <Splash>
      <Game y={72} />
    </Splash>
  ),
};

/** A drawing of a phone, with the slot lit up on its page. The text beside it says the same in words. */
export function SlotPhone({ slot }: { slot: PageSlot }) {
  return (
    <svg viewBox="0 0 120 236" className={`${styles.phone} as-on-the-portal`} aria-hidden="true">
      <rect x="2" y="2" width="116" height="232" rx="17" className={styles.body} />
      <rect x="46" y="8" width="28" height="5" rx="2.5" className={styles.surface} />
      <rect x="10" y="20" width="36" height="6" rx="3" className={styles.control} />
      {SCREENS[slot]}
    </svg>
  );
}
