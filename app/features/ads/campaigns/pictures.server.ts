// How a campaign gets its ads: each picture, uploaded or at an address, becomes one.
import * as z from "zod";
import type { Actor } from "~/features/history/history";
import { storePicture } from "~/features/uploads/pictures.server";
import { MAX_NAME_CHARS, MAX_UPLOAD_BODY_BYTES, MB } from "~/lib/constants";
import { fieldError } from "~/lib/http/errors";
import { optionalPictureAddress, validate, webAddress } from "~/lib/input/validation.server";
import { reportError } from "~/lib/runtime/faults.server";
import { AD_SIZES_PX, AD_TYPE_LABELS, SLOTS_OF_FORMAT } from "../ad";
import { createAd } from "../ads.server";
import { AD_LABELS } from "../labels";
import { fittingSlots } from "../lineup";
import { findPictureSize } from "../picture-size.server";
import { shapeOf, type Size } from "../shapes";
import { formatSlots, type Campaign } from "./campaign";
import { getCampaign } from "./campaigns.server";

const MAX_PICTURES_AT_ONCE = 20;
export const PICTURES_TOO_MANY = `Bir seferde en fazla ${MAX_PICTURES_AT_ONCE} resim ve toplam ${MAX_UPLOAD_BODY_BYTES / MB} MB yüklenebilir`;

export const squareFormatsOf = ({ slots }: Campaign) =>
  (["grid", "splash"] as const).filter((format) =>
    SLOTS_OF_FORMAT[format].some((slot) => slots.includes(slot)),
  );

const inputSchema = z.object({
  href: webAddress(AD_LABELS.href),
  imageUrl: optionalPictureAddress(AD_LABELS.imageUrl),
  squares: z.string(),
});

/** A picture that is smaller than this both ways is taken for an icon. */
const MIN_SIDE_PX = 100;

/** The ad type for a picture's shape. `squares` is the operator's choice, if the campaign has both grid and splash. */
function placeOf(campaign: Campaign, squares: string, size: Size) {
  const shape = shapeOf(size);
  if (shape === "wide") return { adType: "horizontal" };
  if (shape === "upright") return { adType: "square", isSplash: true };
  const formats = squareFormatsOf(campaign);
  const place = formats.length > 1 ? squares : formats[0];
  return { adType: "square", isSplash: place === "splash" || place === "both", isInGrid: place === "both" };
}

/** A picture that can't be measured is taken for a banner, unless the campaign has no slot for one. */
const likelySizeIn = ({ slots }: Campaign) =>
  AD_SIZES_PX[SLOTS_OF_FORMAT.banner.some((slot) => slots.includes(slot)) ? "horizontal" : "square"];

const nameOf = (campaign: Campaign, fileName: string) =>
  fileName
    .replace(/\.\w+$/, "")
    .replace(/[\p{C}_]/gu, " ")
    .trim()
    .slice(0, MAX_NAME_CHARS) || campaign.name;

interface Picture {
  fileName: string;
  read: () => Promise<{ address: string; size?: Size }>;
}

const uploaded = (file: File): Picture => ({
  fileName: file.name,
  async read() {
    const { address, width, height } = await storePicture(file, "ad");
    return { address, size: { width, height } };
  },
});

const linked = (address: string): Picture => ({
  fileName:
    address
      .replace(/[?#].*/, "")
      .split("/")
      .at(-1) || address,
  read: async () => ({ address, size: await findPictureSize(address) }),
});

/**
 * Returns how many ads were added, and a remark on each picture that was unusable, couldn't be measured or fits none of
 * the campaign's slots. An unusable one is left out, and it throws if all are.
 */
export async function addPictures(actor: Actor, campaignId: string, input: unknown, files: File[]) {
  const { href, imageUrl, squares } = validate(inputSchema, input);
  if (files.length === 0 && !imageUrl) throw fieldError("images", "En az bir resim seçin");
  if (files.length > MAX_PICTURES_AT_ONCE) throw fieldError("images", PICTURES_TOO_MANY, "tooLarge");
  const campaign = await getCampaign(campaignId);
  const pictures = [...(imageUrl ? [linked(imageUrl)] : []), ...files.map(uploaded)];

  const remarks: string[] = [];
  let added = 0;
  for (const { fileName, read } of pictures) {
    try {
      const { address, size } = await read();
      const measures = size && `${size.width}x${size.height}`;
      if (size && Math.max(size.width, size.height) < MIN_SIDE_PX)
        throw fieldError("images", `Resim çok küçük (${measures})`);
      const ad = await createAd(actor, {
        name: nameOf(campaign, fileName),
        href,
        imageUrl: address,
        campaignId,
        ...placeOf(campaign, squares, size ?? likelySizeIn(campaign)),
      });
      added++;
      if (!size)
        remarks.push(
          `${fileName} açılamadı ve '${AD_TYPE_LABELS[ad.adType]}' olarak eklendi. Reklamı düzenleyip adresine ve türüne bakın.`,
        );
      else if (fittingSlots(ad, campaign).length === 0)
        remarks.push(
          `${fileName} (${measures}) eklendi, ama gösterilmeyecek. Bu biçim şu alanlara uyar: ${formatSlots(fittingSlots(ad))}. Kampanyaya bunlardan birini ekleyebilirsiniz.`,
        );
    } catch (error) {
      remarks.push(`${fileName} eklenmedi: ${reportError(error).message}`);
    }
  }
  if (added === 0) throw fieldError(imageUrl ? "imageUrl" : "images", remarks.join(" · "));
  return { added, remarks };
}
