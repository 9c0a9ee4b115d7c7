// Several pictures at once, each of which becomes one of a campaign's ads.
import { z } from "zod";
import type { Actor } from "~/features/history/history";
import { storePicture } from "~/features/uploads/pictures.server";
import { MAX_NAME_CHARS } from "~/lib/constants";
import { fieldError } from "~/lib/http/errors";
import { explain } from "~/lib/runtime/faults.server";
import { validate, webAddress } from "~/lib/input/validation.server";
import { AD_SIZES_PX, type AdType } from "../ad";
import { createAd } from "../ads.server";
import { AD_LABELS } from "../labels";
import type { Campaign } from "./campaign";
import { getCampaign } from "./campaigns.server";
import { MAX_PICTURES_AT_ONCE, PICTURES_TOO_MANY, sizesOf, squareFormatsOf, typesOf } from "./PicturesForm";

/** How much wider or narrower than its box a picture may be before it looks wrong in it. */
const SHAPE_TOLERANCE = 1.2;

const inputSchema = z.object({ href: webAddress(AD_LABELS.href), isSplash: z.boolean() });

const offShape = (type: AdType, ratio: number) => {
  const wanted = AD_SIZES_PX[type].width / AD_SIZES_PX[type].height;
  return Math.max(ratio / wanted, wanted / ratio);
};

/** The type that a picture is nearest to, and whether the campaign can show it as that. */
function judgeShape(campaign: Campaign, width: number, height: number) {
  const ratio = width / height;
  const adType: AdType = offShape("horizontal", ratio) < offShape("square", ratio) ? "horizontal" : "square";
  const isLargeEnough = width >= AD_SIZES_PX[adType].width / 2;
  return {
    adType,
    fits: typesOf(campaign).includes(adType) && offShape(adType, ratio) <= SHAPE_TOLERANCE && isLargeEnough,
  };
}

const nameOf = (campaign: Campaign, file: File) =>
  file.name
    .replace(/\.\w+$/, "")
    .replace(/[\p{C}_]/gu, " ")
    .trim()
    .slice(0, MAX_NAME_CHARS) || campaign.name;

/**
 * Returns how many ads it added, and a sentence about each file that needs attention. One that isn't a usable
 * picture adds nothing, and one of the wrong shape adds an ad that is switched off.
 */
export async function addPictures(actor: Actor, campaignId: string, input: unknown, files: File[]) {
  const { href, isSplash } = validate(inputSchema, input);
  if (files.length === 0) throw fieldError("images", "En az bir resim seçin");
  if (files.length > MAX_PICTURES_AT_ONCE) throw fieldError("images", PICTURES_TOO_MANY, "tooLarge");
  const campaign = await getCampaign(campaignId);
  const squares = squareFormatsOf(campaign);

  const remarks: string[] = [];
  let added = 0;
  for (const file of files) {
    try {
      const { address, width, height } = await storePicture(file, "ad");
      const { adType, fits } = judgeShape(campaign, width, height);
      await createAd(actor, {
        ...{ name: nameOf(campaign, file), href, imageUrl: address, adType, campaignId, isActive: fits },
        isSplash: squares.length > 1 ? isSplash : squares[0] === "splash",
      });
      added++;
      if (!fits)
        remarks.push(
          `${file.name}: biçimi (${width}x${height}) bu kampanyanın alanlarına uymuyor; kapalı olarak eklendi. Uyan boyutlar: ${sizesOf(campaign)}.`,
        );
    } catch (error) {
      remarks.push(`${file.name} eklenmedi: ${explain(error).message}`);
    }
  }
  return { added, remarks };
}
