import { useEffect, useRef } from "react";
import { Spinner } from "~/ui/Spinner";
import styles from "./GameBrowser.module.css";

/** A real link to the next tiles, and the sentinel that fetches them when it comes near the screen. */
export function MoreTiles({
  href,
  isLoading,
  onMore,
}: {
  href: string;
  isLoading: boolean;
  onMore: () => void;
}) {
  const link = useRef<HTMLAnchorElement>(null);

  useEffect(() => {
    if (isLoading || !link.current) return;
    const observer = new IntersectionObserver((entries) => entries.at(-1)?.isIntersecting && onMore(), {
      rootMargin: "120px",
    });
    observer.observe(link.current);
    return () => observer.disconnect();
  }, [isLoading, onMore]);

  return (
    <a
      ref={link}
      href={href}
      className={styles.more}
      aria-busy={isLoading}
      onClick={(event) => {
        event.preventDefault();
        if (!isLoading) onMore();
      }}
    >
      {isLoading && <Spinner />}
      Daha fazla oyun
    </a>
  );
}
