import { Form } from "react-router";
import { ADMIN_ICONS } from "~/ui/admin-icons";
import { Button } from "~/ui/Button";
import styles from "./Library.module.css";

interface MoveButtonsProps {
  id: string;
  name: string;
  /** Counted from 1. */
  place: number;
  total: number;
}

/** Each button sends the place wanted, so a second tap does no harm. None is disabled, because it would lose the focus. */
export function MoveButtons({ id, name, place, total }: MoveButtonsProps) {
  const moves = [
    { label: "En başa al", to: 1, icon: ADMIN_ICONS.top },
    { label: "Yukarı al", to: Math.max(1, place - 1), icon: ADMIN_ICONS.ascending },
    { label: "Aşağı al", to: Math.min(total, place + 1), icon: ADMIN_ICONS.descending },
  ];
  return (
    <Form method="post" className={styles.moves} preventScrollReset replace>
      <input type="hidden" name="id" value={id} />
      {moves.map(({ label, to, icon }) => (
        <Button
          key={label}
          name="place"
          value={to}
          tone="quiet"
          icon={icon}
          aria-label={`${label}: ${name}`}
          aria-disabled={to === place}
        />
      ))}
    </Form>
  );
}
