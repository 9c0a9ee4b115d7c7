import { fold } from "~/lib/input/fold";

/** Matches what WordPress sites call their taxonomy of providers, in an export and in its pages' addresses. */
export const PROVIDER_TAXONOMY =
  /provider|saglayici|vendor|studio|developer|software|yapimci|uretici|gelistirici/;

/** The same for "Play'n GO", "playn go" and "play-n-go", and for "Pragmatic" and its full name. */
export const providerNameKeyOf = (name: string) =>
  fold(name)
    .replace(/[\p{P}\s]/gu, "")
    .replace(/^pragmatic$/, "pragmaticplay");
