// Which kind of ad a picture's shape suits.
import { AD_SIZES_PX, type AdFields, type AdType } from "./ad";

export type Size = { width: number; height: number };

const ratioOf = ({ width, height }: Size) => width / height;
/** A picture at least this wide fills more of a banner's box than of a square's. */
const BANNER_RATIO = Math.sqrt(ratioOf(AD_SIZES_PX.horizontal) * ratioOf(AD_SIZES_PX.square));

/** A wide picture suits a banner, an upright one only a splash, and any other the grid or a splash. */
export const shapeOf = (size: Size) =>
  ratioOf(size) >= BANNER_RATIO ? "wide" : ratioOf(size) < 1 ? "upright" : "square";

const orAnother = (type: AdType) =>
  `ya da ${AD_SIZES_PX[type].width}x${AD_SIZES_PX[type].height} oranında bir resim kullanın.`;

/** What to tell the operator if the picture would be small in one of the ad's slots. */
export function shapeWarning(
  { adType, isSplash, isInGrid }: { adType: string } & Pick<AdFields, "isSplash" | "isInGrid">,
  size?: Size,
) {
  if (!size) return undefined;
  const shape = shapeOf(size);
  if (adType !== "square") {
    if (shape === "wide") return undefined;
    return shape === "upright"
      ? `Resim dikey olduğu için 'Yatay' reklamda çok küçük kalır. Türünü 'Kare' yapıp splash olarak işaretleyin ${orAnother("horizontal")}`
      : `Resim yeterince geniş olmadığı için 'Yatay' reklamda küçük kalır. Türünü 'Kare' yapın ${orAnother("horizontal")}`;
  }
  if (shape === "wide")
    return `Resim çok geniş olduğu için 'Kare' reklamda küçük kalır. Türünü 'Yatay' yapın ${orAnother("square")}`;
  if (shape === "upright" && (!isSplash || isInGrid))
    return `Resim dikey olduğu için oyun listesinde küçük kalır. Yalnızca splash olarak gösterin ${orAnother("square")}`;
  return undefined;
}
