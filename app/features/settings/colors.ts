// An accent colour is also the colour of links and labels, so each theme gets a shade of it that can be read there.

/** The portal's own accent, as in theme.css. */
export const DEFAULT_ACCENT = "#ffc53d";

/** The portal's lightest surface and the panel's darkest. */
const [DARK_SURFACE, LIGHT_SURFACE] = ["#28214d", "#efeef5"];
/** WCAG asks for 4.5. The rest is for surfaces that are tinted with the accent itself. */
const MIN_CONTRAST = 6;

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

function readableOn(surface: string, color: string, toward: string) {
  let shade = color;
  for (let share = 0.02; contrastOf(shade, surface) < MIN_CONTRAST; share += 0.02)
    shade = mix(color, toward, share);
  return shade;
}

/** The custom properties that theme.css and Panel.module.css read. */
export function shadesOf(color: string) {
  const [onDark, onLight] = [
    readableOn(DARK_SURFACE, color, "#ffffff"),
    readableOn(LIGHT_SURFACE, color, "#000000"),
  ];
  return {
    "--brand-on-dark": onDark,
    "--brand-on-dark-soft": `${onDark}26`,
    "--brand-on-light": onLight,
    "--brand-on-light-soft": mix("#ffffff", onLight, 0.1),
    "--brand-glow": `${color}30`,
  };
}
