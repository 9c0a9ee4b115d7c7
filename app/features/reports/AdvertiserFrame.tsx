import type { ReactNode } from "react";
import { MESSAGES } from "~/lib/http/messages";
import { Card, Note } from "~/ui/Card";
import { Panel } from "~/ui/Panel";
import styles from "./AdvertiserFrame.module.css";

/** The panel's look without its sidebar, at any window width. */
export function AdvertiserFrame({ heading, children }: { heading?: string; children: ReactNode }) {
  return (
    <Panel>
      <main className={styles.main}>
        {heading && <p className={styles.heading}>{heading}</p>}
        {children}
        <footer>
          <Note>{MESSAGES.ageNotice}</Note>
        </footer>
      </main>
    </Panel>
  );
}

export function RuleList({ title, rules }: { title: string; rules: (string | false)[] }) {
  return (
    <Card title={title}>
      <ul className={styles.prose}>{rules.map((rule) => rule && <li key={rule}>{rule}</li>)}</ul>
    </Card>
  );
}
