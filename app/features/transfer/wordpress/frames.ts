/** What a post has of games' frames. */
export interface PostFrames {
  /** The address of the game's frame that it holds, or "". */
  frame: string;
  /** Whether it holds several games, and is named after none. */
  isList: boolean;
  isFrameOnOldSite: boolean;
}
