import { MESSAGES } from "~/lib/http/messages";
import { Icon, ICONS } from "~/ui/Icon";
import styles from "./Notice.module.css";

interface FailureNoticeProps {
  text: string;
  onRetry(): void;
  onClose?(): void;
}

export function FailureNotice({ text, onRetry, onClose }: FailureNoticeProps) {
  return (
    <div role="alert" className={styles.failure}>
      <p>
        <strong>{text}</strong>
        <span>Bağlantınızı denetleyin.</span>
      </p>
      <button onClick={onRetry}>{MESSAGES.retry}</button>
      {onClose && (
        <button onClick={onClose} aria-label="Kapat">
          <Icon path={ICONS.close} />
        </button>
      )}
    </div>
  );
}
