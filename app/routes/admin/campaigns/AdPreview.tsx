import { useCallback, useState } from "react";
import type { AdFields, AdFormat } from "~/features/ads/ad";
import { AD_SIZES_TEXT } from "~/features/ads/labels";
import { shapeWarning, type Size } from "~/features/ads/shapes";
import { AdBox } from "~/features/portal/slots/AdBox";
import { isShowable } from "~/lib/input/pictures";
import { Alert } from "~/ui/Alert";
import { Note } from "~/ui/Card";
import styles from "./AdPreview.module.css";

interface AdPreviewProps {
  ad: { adType: string } & Pick<AdFields, "isSplash" | "isInGrid">;
  address: string;
  /** The picture's size, as far as the server knows it. */
  knownSize?: Size;
}

function formatsOf({ adType, isSplash, isInGrid }: AdPreviewProps["ad"]): AdFormat[] {
  if (adType !== "square") return ["banner"];
  if (!isSplash) return ["grid"];
  return isInGrid ? ["splash", "grid"] : ["splash"];
}

/** The ad in the portal's own boxes, as on a phone. Give it the address as its `key`. */
export function AdPreview({ ad, address, knownSize }: AdPreviewProps) {
  const [loadedSize, setLoadedSize] = useState<Size>();
  // As a ref too, since the picture may have loaded before hydration.
  const measure = useCallback((picture: HTMLImageElement | null) => {
    if (picture?.naturalWidth) setLoadedSize({ width: picture.naturalWidth, height: picture.naturalHeight });
  }, []);
  const size = loadedSize ?? knownSize;
  const hasPicture = isShowable(address);

  return (
    <>
      <Alert tone="warning">{shapeWarning(ad, size)}</Alert>
      <figure className={styles.preview}>
        <div className={`${styles.phone} as-on-the-portal`}>
          {formatsOf(ad).map((format) => (
            <div key={format} data-format={format}>
              <AdBox
                format={format}
                backdrop={hasPicture ? address : undefined}
                shape={size && size.width / size.height}
              >
                {hasPicture && (
                  <img
                    ref={measure}
                    src={address}
                    alt="Reklam önizlemesi"
                    onLoad={({ currentTarget }) => measure(currentTarget)}
                    suppressHydrationWarning
                  />
                )}
                <span className={styles.message}>
                  {hasPicture ? "Resim açılamadı" : "Resmi olmayan reklam kaydedilir ama gösterilmez"}
                </span>
              </AdBox>
            </div>
          ))}
        </div>
        <figcaption>
          <Note>{AD_SIZES_TEXT}</Note>
        </figcaption>
      </figure>
    </>
  );
}
