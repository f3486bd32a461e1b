// The small pieces that every view uses.
import { type Timestamp, timestampDate } from "@bufbuild/protobuf/wkt";
import type { ComponentChildren } from "preact";
import { explain } from "../api/errors";
import { hrefOf } from "../model/route";
import { timeFormats } from "../model/time";
import { monogram, type Term } from "../model/wording";
import { Icon, type IconName } from "./Icon";

export function Chip({ term, icon }: { term: Term; icon?: IconName }) {
  return (
    <span class={`chip ${term.tone}`} title={term.meaning}>
      {icon && <Icon name={icon} />}
      {term.label}
    </span>
  );
}

/** A colour's angle, which is the same for the same text. */
export function hueOf(text: string): number {
  return [...text.slice(0, 64)].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0) * 47) % 360, 0);
}

export function Avatar({ name }: { name: string }) {
  return (
    <span class="avatar" style={{ "--hue": hueOf(name) }} aria-hidden="true">
      {monogram(name)}
    </span>
  );
}

export function Time({ at, format }: { at: Timestamp | undefined; format: keyof typeof timeFormats }) {
  if (!at) return null;
  const time = timestampDate(at);
  return (
    <time dateTime={time.toISOString()} title={timeFormats.exact(time)}>
      {timeFormats[format](time, new Date())}
    </time>
  );
}

export function ViewHeader(props: { title: string; subtitle: string; children?: ComponentChildren }) {
  return (
    <header class="pane-header">
      <a class="icon-button back" href={hrefOf({ view: "home" })} aria-label="Back to conversations">
        <Icon name="left" />
      </a>
      <div class="titles">
        <h1>
          <bdi>{props.title}</bdi>
        </h1>
        <small>{props.subtitle}</small>
      </div>
      {props.children}
    </header>
  );
}

export function Empty(props: { icon: IconName; title: string; children: ComponentChildren }) {
  return (
    <div class="notice">
      <Icon name={props.icon} />
      <h2>{props.title}</h2>
      <p>{props.children}</p>
    </div>
  );
}

export function Failure({ title, error, retry }: { title: string; error: unknown; retry: () => void }) {
  return (
    <div class="notice failure" role="alert">
      <Icon name="alert" />
      <h2>{title}</h2>
      <p>{explain(error)}</p>
      <button type="button" class="button" onClick={retry}>
        Try again
      </button>
    </div>
  );
}

export function Loading() {
  return (
    <div class="loading">
      <span class="spinner" role="progressbar" aria-label="Loading" />
    </div>
  );
}

export function ActionFailure({ failure }: { failure: string | undefined }) {
  return failure ? (
    <p class="callout bad" role="alert">
      {failure}
    </p>
  ) : null;
}
