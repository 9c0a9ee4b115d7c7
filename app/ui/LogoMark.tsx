/** A slot reel, caught on a star. public/favicon.svg is the same drawing. The operator's icon covers it, by CSS. */
export function LogoMark({ size = 32 }: { size?: number }) {
  return (
    <svg viewBox="0 0 64 64" width={size} height={size} aria-hidden="true" data-mark>
      <rect width="64" height="64" rx="16" fill="#7c3aed" />
      <path d="M18 6h28l3 8H15zM15 50h34l-3 8H18z" fill="#c4a8ff" />
      <rect x="10" y="17" width="44" height="30" rx="7" fill="#ffc53d" />
      <path
        d="M32 20.5l3.5 7.2 7.9 1.1-5.7 5.5 1.4 7.9-7.1-3.8-7.1 3.8 1.4-7.9-5.7-5.5 7.9-1.1z"
        fill="#2b1163"
      />
    </svg>
  );
}
