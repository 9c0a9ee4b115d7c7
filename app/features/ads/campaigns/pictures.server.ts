// Several pictures at once, each of which becomes one of a campaign's ads.
import * as z from "zod";
import type { Actor } from "~/features/history/history";
import { storePicture } from "~/features/uploads/pictures.server";
import { MAX_NAME_CHARS, MAX_UPLOAD_BODY_BYTES, MB } from "~/lib/constants";
import { fieldError } from "~/lib/http/errors";
import { validate, webAddress } from "~/lib/input/validation.server";
import { reportError } from "~/lib/runtime/faults.server";
import { SLOTS_OF_FORMAT } from "../ad";
import { createAd } from "../ads.server";
import { AD_LABELS } from "../labels";
import { fittingSlots } from "../lineup";
import { shapeOf } from "../shapes";
import { formatSlots, type Campaign } from "./campaign";
import { getCampaign } from "./campaigns.server";

const MAX_PICTURES_AT_ONCE = 20;
export const PICTURES_TOO_MANY = `Bir seferde en fazla ${MAX_PICTURES_AT_ONCE} resim ve toplam ${MAX_UPLOAD_BODY_BYTES / MB} MB yüklenebilir`;

export const squareFormatsOf = ({ slots }: Campaign) =>
  (["grid", "splash"] as const).filter((format) =>
    SLOTS_OF_FORMAT[format].some((slot) => slots.includes(slot)),
  );

const inputSchema = z.object({ href: webAddress(AD_LABELS.href), squares: z.string() });

/** A picture that is smaller than this both ways is taken for an icon. */
const MIN_SIDE_PX = 100;

/** The ad type for a picture's shape. `squares` is the operator's choice, if the campaign has both grid and splash. */
function placeOf(campaign: Campaign, squares: string, width: number, height: number) {
  const shape = shapeOf({ width, height });
  if (shape === "wide") return { adType: "horizontal" };
  if (shape === "upright") return { adType: "square", isSplash: true };
  const formats = squareFormatsOf(campaign);
  const place = formats.length > 1 ? squares : formats[0];
  return { adType: "square", isSplash: place === "splash" || place === "both", isInGrid: place === "both" };
}

const nameOf = (campaign: Campaign, file: File) =>
  file.name
    .replace(/\.\w+$/, "")
    .replace(/[\p{C}_]/gu, " ")
    .trim()
    .slice(0, MAX_NAME_CHARS) || campaign.name;

/**
 * Returns how many ads were added, and a remark on each file that was unusable or fits none of the campaign's slots. A
 * picture that fits no slot is still added.
 */
export async function addPictures(actor: Actor, campaignId: string, input: unknown, files: File[]) {
  const { href, squares } = validate(inputSchema, input);
  if (files.length === 0) throw fieldError("images", "En az bir resim seçin");
  if (files.length > MAX_PICTURES_AT_ONCE) throw fieldError("images", PICTURES_TOO_MANY, "tooLarge");
  const campaign = await getCampaign(campaignId);

  const remarks: string[] = [];
  let added = 0;
  for (const file of files) {
    try {
      const { address, width, height } = await storePicture(file, "ad");
      if (Math.max(width, height) < MIN_SIDE_PX)
        throw fieldError("images", `Resim çok küçük (${width}x${height})`);
      const ad = await createAd(actor, {
        name: nameOf(campaign, file),
        href,
        imageUrl: address,
        campaignId,
        ...placeOf(campaign, squares, width, height),
      });
      added++;
      if (fittingSlots(ad, campaign).length === 0)
        remarks.push(
          `${file.name} (${width}x${height}) eklendi, ama gösterilmeyecek. Bu biçim şu alanlara uyar: ${formatSlots(fittingSlots(ad))}. Kampanyaya bunlardan birini ekleyebilirsiniz.`,
        );
    } catch (error) {
      remarks.push(`${file.name} eklenmedi: ${reportError(error).message}`);
    }
  }
  return { added, remarks };
}
