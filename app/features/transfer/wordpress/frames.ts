import type { Unsafe } from "../unsafe-frames";

/** An address that may be a game's, other than the provider's own. */
export interface Frame {
  address: string;
  isOnOldSite: boolean;
  unsafe?: Unsafe;
}

/** What a post has that may say which game it is about. */
export interface Clues {
  /** The provider's codes: in addresses that open a game, in attributes and fields, and in links and pictures. */
  launched: string[];
  named: string[];
  mentioned: string[];
  /** The code of the catalogue's game that has the post's title. */
  titled?: string;
  inText: Frame[];
  /** `isMarkup` tells a frame's HTML from a bare address. */
  inFields: { name: string; isMarkup: boolean; frames: Frame[] }[];
  /** In a table's column whose heading says that it is the frame. */
  inColumn?: Frame;
}

/** Which game a post holds. */
export interface PostGame {
  /** The address that its game gets, or "". */
  frame: string;
  /** The provider's code of its game. */
  symbol?: string;
  /** Whether it holds several games, and is named after none. */
  isList: boolean;
  isFrameOnOldSite: boolean;
  /** The post's own frame, which the operator can choose instead of the catalogue's address. */
  ownFrame?: string;
  /** The first of its frames that no import takes. */
  refused?: Frame;
}

/** What a post has of games' frames. Its custom fields count only once `withFrames` has chosen among them. */
export interface PostFrames extends PostGame {
  clues: Clues;
}

/** A custom field that the preview asks about. */
export interface FieldReport {
  name: string;
  posts: number;
  example: string;
  isDemo: boolean;
  /** Set if none of its addresses can be framed. */
  unsafe?: Unsafe;
}

/** By the post's `at`: the frames that the preview offers instead of the catalogue's address. */
export type OwnFrames = Record<number, { address: string; isKept: boolean }>;

/** What the operator has chosen in the preview. */
export interface FrameChoices {
  /** The names of the fields that hold the demo. Without them, they are guessed. */
  demoFields?: string[];
  /** By the post's `at`: whether it keeps its own frame, although the catalogue knows its game. */
  ownFrames?: Record<number, boolean>;
}
