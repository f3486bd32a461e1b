import { type Attachment, MediaState, type Message } from "albumd/v1";
import { useState } from "preact/hooks";
import { mediumOf, type Tile } from "../model/mosaic";
import { fileState, fileTitle } from "../model/wording";
import { useSignedFile } from "../state/file-url";
import { useReconnect, useWorkspace } from "../state/hooks";
import { Icon, type IconName } from "./Icon";
import { Thumbnail } from "./Thumbnail";

/** A tile's picture, or whatever stands in for one. */
export function TileFace({ tile: { message, file }, onOpen }: { tile: Tile; onOpen: () => void }) {
  if (file?.state === MediaState.READY) {
    return <StoredFile key={file.id} message={message} file={file} onOpen={onOpen} />;
  }
  if (!file) {
    return (
      <div class="face">
        {message.deleted ? <Legend icon="deleted" label="Deleted" /> : <Legend icon="text" label="No file" />}
      </div>
    );
  }
  const { label, meaning, tone } = fileState(file);
  return (
    <div class={`face ${tone}`} title={`${fileTitle(file)}: ${label}. ${meaning}`}>
      <Legend icon={STATE_ICONS[file.state] ?? "unavailable"} label={label} detail={meaning} />
    </div>
  );
}

const STATE_ICONS: Partial<Record<MediaState, IconName>> = {
  [MediaState.PENDING]: "download",
  [MediaState.FAILED]: "alert",
};

function StoredFile({ message, file, onOpen }: { message: Message; file: Attachment; onOpen: () => void }) {
  const { url, thumbnailUrl } = useSignedFile(message.id, file);
  const [brokenUrl, setBrokenUrl] = useState<string>();
  useReconnect(() => setBrokenUrl(undefined));
  const whyNoPreview = useWorkspace().connection.value === "offline" ? "Offline" : "No preview";
  const medium = mediumOf(file);
  const title = fileTitle(file);
  const size = fileState(file).meaning;

  if (medium === "document") {
    return (
      <a class="face" href={url} download={file.fileName}>
        <Legend icon="document" label={title} detail={`${size} · Download`} />
      </a>
    );
  }
  const hasPreview = medium !== "audio" && brokenUrl !== url;
  // A control with visible words is named by them, so that a person who speaks them can press it.
  const label = hasPreview
    ? `${medium === "image" ? "View" : "Play"} ${message.text.slice(0, 200) || title}`
    : undefined;
  const onError = () => setBrokenUrl(url);
  return (
    <button type="button" class="face" aria-label={label} onClick={onOpen}>
      {!hasPreview && (
        <Legend icon={medium} label={title} detail={medium === "audio" ? `${size} · Play` : whyNoPreview} />
      )}
      {hasPreview && medium === "image" && <Thumbnail url={thumbnailUrl || url} onError={onError} />}
      {hasPreview && medium === "video" && (
        <>
          <video src={url} preload="metadata" muted playsInline tabIndex={-1} onError={onError} />
          <span class="play">
            <Icon name="video" />
          </span>
        </>
      )}
    </button>
  );
}

function Legend({ icon, label, detail }: { icon: IconName; label: string; detail?: string }) {
  return (
    <>
      <Icon name={icon} />
      <bdi class="legend">{label}</bdi>
      {detail && <small>{detail}</small>}
    </>
  );
}
