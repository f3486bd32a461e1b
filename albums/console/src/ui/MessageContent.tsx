import type { Contact, Location, Message } from "../gen/albumd/v1/album_pb";
import { contentLabel, coordinates } from "../model/other-content";
import { summary } from "../model/wording";
import { Icon } from "./Icon";

/** All that a message says, apart from its files and its quote. */
export function MessageContent({ message }: { message: Message }) {
  const { choice, location, contacts, attachments, deleted } = message;
  const label = deleted ? undefined : contentLabel(message);
  const text = message.text || choice?.id;
  const isEmpty = !label && !text && !location && contacts.length === 0 && attachments.length === 0;
  return (
    <>
      {label && <small class="sort">{label}</small>}
      {location && <Place location={location} />}
      {contacts.map((contact, position) => (
        <ContactCard key={position} contact={contact} />
      ))}
      {text && (
        <p class="text" dir="auto">
          {text}
        </p>
      )}
      {isEmpty && <p class="text absent">{summary(message)}</p>}
    </>
  );
}

function Place({ location }: { location: Location }) {
  const { name, address, latitude, longitude } = location;
  return (
    <div class="shared">
      <Icon name="place" />
      <bdi class="title">{name || "Location"}</bdi>
      {address && <bdi>{address}</bdi>}
      <a
        class="link"
        href={`https://www.openstreetmap.org/?mlat=${latitude}&mlon=${longitude}&zoom=17`}
        title="Open in OpenStreetMap"
        target="_blank"
        rel="noreferrer"
      >
        {coordinates(location)}
      </a>
    </div>
  );
}

function ContactCard({ contact: { name, phoneNumbers } }: { contact: Contact }) {
  return (
    <div class="shared">
      <Icon name="contact" />
      <bdi class="title">{name || "Contact"}</bdi>
      {phoneNumbers.map((number) => (
        <bdi key={number}>{number}</bdi>
      ))}
    </div>
  );
}
