// An accent colour is also the colour of links and labels, so each theme gets a shade of it that can be read there.

/** The portal's own accent, as in theme.css. */
export const DEFAULT_ACCENT = "#ffc53d";

// The portal's two surfaces, and the panel's darkest.
const DARK = "#1b1636";
const RAISED_DARK = "#28214d";
const RAISED_LIGHT = "#efeef5";
/** What WCAG asks of text. */
const MIN_CONTRAST = 4.5;
/** How much of the accent a tinted surface has, in each theme. */
const DARK_TINT = 0.15;
const LIGHT_TINT = 0.1;

const channelsOf = (color: string) => [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));

export function mix(color: string, other: string, share: number) {
  const toward = channelsOf(other);
  const channels = channelsOf(color).map((value, index) => value + ((toward[index] ?? 0) - value) * share);
  return `#${channels.map((value) => Math.round(value).toString(16).padStart(2, "0")).join("")}`;
}

function luminanceOf(color: string) {
  const [red = 0, green = 0, blue = 0] = channelsOf(color)
    .map((value) => value / 255)
    .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

export function contrastOf(color: string, other: string) {
  const ratio = (luminanceOf(color) + 0.05) / (luminanceOf(other) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

/** The colours on the way from one to the other. */
const between = (from: string, to: string) =>
  Array.from({ length: 51 }, (_, step) => mix(from, to, step / 50));

const canBeRead = (shade: string, surfaces: string[]) =>
  surfaces.every((surface) => contrastOf(shade, surface) >= MIN_CONTRAST);

/** The custom properties that theme.css and Panel.module.css read. */
export function shadesOf(color: string) {
  // Brightening keeps a colour's hue and saturation, so it is tried before mixing with white.
  const brightest = mix("#000000", color, 255 / Math.max(1, ...channelsOf(color)));
  const onDark = [...between(color, brightest), ...between(brightest, "#ffffff")].find((shade) =>
    canBeRead(shade, [RAISED_DARK, mix(DARK, shade, DARK_TINT)]),
  ) as string;
  const onLight = between(color, "#000000").find((shade) =>
    canBeRead(shade, [RAISED_LIGHT, mix("#ffffff", shade, LIGHT_TINT)]),
  ) as string;
  return {
    "--brand-on-dark": onDark,
    "--brand-on-dark-soft": `${onDark}26`,
    "--brand-on-light": onLight,
    "--brand-on-light-soft": mix("#ffffff", onLight, LIGHT_TINT),
    "--brand-glow": `${color}30`,
  };
}
