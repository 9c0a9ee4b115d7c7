/** The minified code of a `.inline.ts` file, and an empty string in the browser. See `inlineScripts` in vite.config.ts. */
declare module "*.inline?code" {
  const code: string;
  export default code;
}
